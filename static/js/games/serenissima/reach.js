// Highlights the zones that a galley can reach, each with a tag for what it could sell and buy there.
import { mark } from "../../gameplay/log.js";

const layer = document.getElementById("reach");
const course = document.getElementById("course");
const texts = layer.dataset;
const goods = JSON.parse(texts.goods);
const zones = new Map([...document.querySelectorAll(".zone")].map((zone) => [zone.dataset.zone, zone]));
const listing = new Intl.ListFormat(document.documentElement.lang);
const ICON = 13;
const LETTER = 6.2;
// The gap between a tag and the map's edge.
const MARGIN = 5;
let shown = { from: null, text: null, goals: new Map() };

/** A galley's destinations, by zone. The server packs each as an array, with the fields in this order. */
export function goalsOf(card) {
  const unpack = (zone, [price, sells = [], takings = 0, guarded = false, moves = "", via = []]) =>
    ({ path: moves && [...via, zone], moves, guarded, sells, takings, price, good: zones.get(zone).dataset.good });
  return new Map(Object.entries(JSON.parse(card?.dataset.reach ?? "{}")).map(([zone, fields]) => [zone, unpack(zone, fields)]));
}

export const goalAt = (zone) => shown.goals.get(zone);

function shape(name, attributes, ...children) {
  const element = document.createElementNS(layer.namespaceURI, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.append(...children);
  return element;
}

function describeGoal(zone, { moves, guarded, sells, takings, good, price }) {
  const facts = { zone: zones.get(zone).dataset.name, ducats: takings, goods: listing.format(sells.map((each) => goods[each])), good: goods[good], price };
  const sentences = [moves ? texts.go : texts.near, guarded && texts.guarded, sells.length && texts.sells, good && texts.buys];
  return sentences.filter(Boolean).join(" ").replace(/\{(\w+)\}/g, (_, name) => facts[name]);
}

function tag(zone, goal) {
  const parts = [];
  let x = 5;
  const write = (text, className, narrow = 1) => {
    parts.push(shape("text", { x, y: 3.8, class: className }, text));
    x += text.length * LETTER * narrow + 3;
  };
  const draw = (icon) => {
    parts.push(shape("use", { href: `#${icon}`, transform: `translate(${x + ICON / 2 - 1}) scale(.3)` }));
    x += ICON;
  };
  goal.sells.forEach(draw);
  if (goal.sells.length) write(`+${goal.takings}`, "gain");
  if (goal.good) {
    draw(goal.good);
    write(`−${goal.price}`, "cost");
  } else write(zones.get(zone).dataset.name, "name", 0.86);
  const role = goal.moves ? { role: "button", tabindex: 0 } : { role: "img" };
  const [middle, y] = zones.get(zone).dataset.tag.split(" ");
  const left = Math.max(MARGIN, Math.min(middle - (x + 2) / 2, layer.ownerSVGElement.viewBox.baseVal.width - MARGIN - x - 2));
  const place = `translate(${left} ${y})`;
  const attributes = { class: goal.sells.length ? "tag market" : "tag", transform: place, "data-zone": zone, "aria-label": describeGoal(zone, goal), ...role };
  return shape("g", attributes, shape("rect", { y: -8.5, width: x + 2, height: 17, rx: 8.5 }), ...parts);
}

/** `source` is the card of the user's galley, or any galley on the map, which has only a range. Null clears it. */
export function showReach(source, from) {
  const { reach, within } = source?.dataset ?? {};
  const text = reach ?? within ?? null;
  if (text === shown.text && from === shown.from) return;
  shown = { from, text, goals: within ? new Map(within.split(" ").map((zone) => [zone, {}])) : goalsOf(source) };
  for (const [id, zone] of zones) {
    const goal = shown.goals.get(id);
    for (const [name, on] of Object.entries({ lit: goal, guarded: goal?.guarded, open: goal?.moves })) zone.classList.toggle(name, Boolean(on));
  }
  const tagged = [...shown.goals].filter(([, goal]) => goal.good || goal.moves);
  layer.replaceChildren(...tagged.map(([zone, goal]) => tag(zone, goal)));
  aimAt(null);
}

function aimAt(zone) {
  const goal = shown.goals.get(zone);
  mark("aimed", goal?.moves ? [zones.get(zone)] : []);
  const points = goal?.path ? [shown.from, ...goal.path].map((each) => zones.get(each).dataset.fleet) : [];
  course.setAttribute("d", points.length ? `M${points.join("L")}` : "M0 0");
}

for (const name of ["pointerover", "focusin"]) {
  document.addEventListener(name, (event) => {
    const { zone, goal } = event.target.closest?.("[data-zone], [data-goal]")?.dataset ?? {};
    aimAt(goal ?? zone);
  });
}
