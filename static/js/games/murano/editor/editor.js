// The entry script of Murano's forms in the edition editor. It draws the open tab, and shows problems in their places.
import { openTab, startEditor } from "../../../admin/editor/page.js";
import { state } from "../../../admin/editor/saving.js";
import { deckForm, openCard, showFaces } from "./cards.js";
import { element } from "./fields.js";
import { islandsForm, showMapsFor } from "./islands.js";
import { data, steps, travel, vocabulary } from "./model.js";
import { nameForm, numbersForm, rulesForm, tilesForm } from "./numbers.js";
import { quaysForm } from "./quays.js";
import { scopeName, setScope } from "./scope.js";

const FORMS = { name: nameForm, quays: quaysForm, islands: islandsForm, tiles: tilesForm, numbers: numbersForm, rules: rulesForm, characters: () => deckForm("characters"), specials: () => deckForm("specials") };
// The tab of each key of the file, unless it has the key's name.
const TABS = { id: "name", game: "name", ring: "quays", piles: "tiles", set_aside: "tiles", start: "numbers", beads: "numbers", production: "rules", rulings: "rules" };
const CONTROLS = 'input, select, button, [tabindex="0"]';
let tab = null;

const panel = () => document.getElementById(`panel-${tab}`);
const stepsOf = (place) => place.join(" ").split(" ").filter(Boolean);
const keyOf = (control) => `@${control.dataset.key ?? control.tagName}`;

function placeOf(part) {
  const holder = part.closest("[data-step]");
  return holder ? stepsOf([...placeOf(holder.parentElement), holder.dataset.step]) : [];
}

/** The part of the form that shows a place, or else the nearest one around it. */
function partAt(place) {
  const parts = [...panel().querySelectorAll("[data-step]")].map((part) => [part, placeOf(part)]);
  const around = parts.filter(([, own]) => own.length && own.every((step, index) => step === place[index]));
  return around.sort(([, one], [, other]) => other.length - one.length)[0]?.[0];
}

/** The place may end with a control's `keyOf`. */
function focusOn(place) {
  const controls = [...(partAt(place) ?? panel()).querySelectorAll(`${CONTROLS}, [data-key]`)];
  const own = controls.filter((control) => [...placeOf(control), keyOf(control)].join() === place.join());
  (own[0] ?? controls[0])?.focus();
}

function split({ place }) {
  const depth = ["players", "variants"].includes(place[0]) ? 2 : 0;
  return { scope: place.slice(0, depth).join(" "), table: place[depth], inner: place.slice(depth + 1) };
}

function tabOf(problem) {
  const { table, inner } = split(problem);
  return table === "set_aside" && inner[0] === "characters" ? "characters" : (TABS[table] ?? table);
}

function markProblems() {
  if (!(tab in FORMS)) return;
  showFaces();
  for (const note of panel().querySelectorAll(".field-problem")) note.remove();
  for (const control of panel().querySelectorAll("[aria-describedby]")) {
    for (const name of ["aria-invalid", "aria-describedby"]) control.removeAttribute(name);
  }
  for (const [index, problem] of state.problems.entries()) {
    const part = tabOf(problem) === tab && partAt(stepsOf(problem.place));
    if (!part) continue;
    const note = element("p", { id: `problem-${index}`, class: problem.isWarning ? "field-problem warning" : "field-problem" }, problem.text);
    // A long part has a slot, so that the note is not out of sight below it.
    (part.querySelector(":scope > .note-slot") ?? part).append(note);
    const controls = part.querySelectorAll("input, select");
    if (problem.isWarning || !part.matches(".labelled, .series, .clause, .nested")) continue;
    for (const control of controls) {
      control.setAttribute("aria-invalid", true);
      control.setAttribute("aria-describedby", note.id);
    }
  }
}

function draw() {
  if (!(tab in FORMS)) return;
  panel().replaceChildren(...FORMS[tab]().filter(Boolean));
  markProblems();
}

function redraw({ detail: wanted }) {
  const focused = panel().contains(document.activeElement) && document.activeElement;
  const before = focused && [...placeOf(focused), keyOf(focused)];
  draw();
  // A card's menus name places within the open card.
  const card = wanted && !(stepsOf(wanted)[0] in data) && panel().querySelector(".card-form");
  const place = wanted ? stepsOf([...(card ? placeOf(card) : []), ...wanted]) : before;
  if (place) focusOn(place);
}

function describe(problem) {
  const { scope, table, inner } = split(problem);
  const entry = ["islands", "characters", "specials"].includes(table) && inner.length && (data[table][inner[0]]?.name || "…");
  const parts = [document.getElementById(`tab-${tabOf(problem)}`).firstChild.textContent, scope && scopeName(scope), entry, vocabulary.labels[table]?.[inner[0]]];
  return parts.filter(Boolean).join(" › ");
}

function reveal(problem) {
  const { scope, table, inner } = split(problem);
  setScope(scope);
  showMapsFor(table === "islands" && inner[1] === "maps" ? inner[2] : "");
  openCard(inner[0]);
  openTab(tabOf(problem));
  focusOn(stepsOf(problem.place));
  document.getElementById(`problem-${state.problems.indexOf(problem)}`)?.scrollIntoView({ block: "nearest" });
}

function show(chosen) {
  if (tab in FORMS) panel().replaceChildren();
  tab = chosen;
  draw();
}

startEditor({ text: () => JSON.stringify(data), show, markProblems, tabOf, describe, reveal });
document.addEventListener("redraw-form", redraw);
document.addEventListener("draft-edited", () => {
  for (const way of ["undo", "redo"]) document.getElementById(`${way}-edit`).setAttribute("aria-disabled", !steps[way].length);
});
document.getElementById("undo-edit").addEventListener("click", () => travel("undo", "redo"));
document.getElementById("redo-edit").addEventListener("click", () => travel("redo", "undo"));
document.addEventListener("keydown", (event) => {
  const key = (event.ctrlKey || event.metaKey) && !event.altKey && event.key.toLowerCase();
  if ((key !== "z" && key !== "y") || event.target.closest('dialog, [type="search"]')) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) travel("redo", "undo");
  else travel("undo", "redo");
});
