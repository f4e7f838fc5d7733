// The parts of a form. An element's `data-step` adds to its parents' steps, which gives its place in the data.
import { edit, put, restructure, say } from "./model.js";

export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made.addEventListener(name, value);
    else if (value !== undefined && value !== false) made.setAttribute(name, value === true ? "" : value);
  }
  made.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return made;
}

export const group = (step, className, ...children) => element("div", { "data-step": step, class: className }, children);
export const heading = (text) => element("h2", {}, text);
export const hint = (text) => element("p", { class: "hint" }, text);
export const field = (step, label, control) => group(step, "labelled", element("label", { class: "field" }, element("span", {}, label), control));

export function icon(name) {
  const [svg, use] = ["svg", "use"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  for (const [key, value] of Object.entries({ class: "icon", viewBox: "-20 -20 40 40", "aria-hidden": true })) svg.setAttribute(key, value);
  use.setAttribute("href", `#${name}`);
  svg.append(use);
  return svg;
}

/** A button that changes the form's structure. `key` tells it from the others in its place, so that it keeps the focus. */
export function action(key, label, change, { disabled = false, picture, square = false } = {}) {
  const named = square ? { "aria-label": label, title: label } : {};
  const click = () => disabled || restructure(change);
  return element("button", { type: "button", class: square ? "button square quiet" : "button", "data-key": key, "aria-disabled": disabled && "true", click, ...named }, picture && icon(picture), !square && label);
}

export const removal = (change, label = say("remove")) => action("remove", label, change, { picture: "close", square: true });

/** `set` gets undefined for an empty field. */
export function numberInput(value, set, { minimum, maximum }, attributes = {}) {
  const input = element("input", { type: "number", min: minimum, max: maximum, value, ...attributes });
  // Whatever is typed into a field that was reached by a click replaces its number.
  input.addEventListener("focus", () => input.select());
  input.addEventListener("input", () => edit(() => set(input.value === "" ? undefined : input.valueAsNumber), input));
  return input;
}

/** An empty field is stored as "", which the server names as a mistake. */
export const requiredNumber = (table, key, limits, attributes) => numberInput(table[key], (value) => (table[key] = value ?? ""), limits, attributes);

export function textInput(value, set, attributes = {}) {
  const input = element("input", { type: "text", dir: "auto", autocomplete: "off", value, ...attributes });
  input.addEventListener("input", () => edit(() => set(input.value), input));
  return input;
}

/** `choices` maps each value to its label, or a group's title to such a map. Those in `taken` cannot be chosen. */
export function menu(choices, chosen, change, attributes = {}, taken = []) {
  const options = (entries) => entries.map(([value, label]) => typeof label === "object"
    ? element("optgroup", { label: value }, options(Object.entries(label)))
    : element("option", { value, selected: value === String(chosen), disabled: value !== chosen && taken.includes(value) }, label));
  const select = element("select", attributes, options(Array.isArray(choices) ? choices : Object.entries(choices)));
  select.addEventListener("change", () => restructure(() => change(select.value)));
  return select;
}

export function checkbox(step, label, checked, change, attributes = {}) {
  const input = element("input", { type: "checkbox", checked, ...attributes });
  input.addEventListener("change", () => restructure(() => change(input.checked)));
  return group(step, "", element("label", { class: "check" }, input, label));
}

export const numberFor = (index, value) => (Array.isArray(value) ? value[Math.min(index, value.length - 1)] : value);

/** Fields for one number or a list. An empty field repeats the one before it, and the first repeats `usual`. */
export function numberSeries(value, set, labels, limits, usual = "") {
  const own = (index) => (index && numberFor(index, value) === numberFor(index - 1, value) ? undefined : numberFor(index, value));
  const inputs = labels.map((label, index) => numberInput(own(index), () => set(read()), limits, { "aria-label": label, "data-key": index }));

  function read() {
    const numbers = [];
    const isEmpty = inputs.every((input) => input.value === "");
    for (const [index, input] of inputs.entries()) {
      const inherited = isEmpty || !index ? numberFor(index, usual) : numbers.at(-1);
      input.placeholder = inherited;
      numbers.push(input.value === "" ? inherited : input.valueAsNumber);
    }
    while (numbers.length > 1 && numbers.at(-1) === numbers.at(-2)) numbers.pop();
    return isEmpty ? undefined : numbers.length > 1 ? numbers : numbers[0];
  }

  read();
  return inputs;
}

/** The numbers of players with which an island or a card is in play. */
export function inPlayField(entry) {
  const ranges = [[2, 4], [2, 3], [3, 4], [2, 2], [3, 3], [4, 4]];
  const label = ([least, most]) => (most - least === 2 ? say("anyPlayers") : least === most ? say("players", { count: least }) : say("range", { least, most }));
  return field("min_players", say("inPlay"), menu(ranges.map((range) => [String(range), label(range)]), [entry.min_players ?? 2, entry.max_players ?? 4], (range) => {
    const [least, most] = range.split(",").map(Number);
    put(entry, "min_players", least > 2 ? least : undefined);
    put(entry, "max_players", most < 4 ? most : undefined);
  }));
}
