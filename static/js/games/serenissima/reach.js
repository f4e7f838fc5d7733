// Marks the zones that a galley can reach with rings. Its best markets have a tag, and so has the port pointed at.
import { mark } from "../../gameplay/log.js";
import { enlargement } from "./viewport.js";

const layer = document.getElementById("reach");
const prices = document.getElementById("prices");
const course = document.getElementById("course");
const texts = layer.dataset;
const goods = JSON.parse(texts.goods);
const zones = new Map([...document.querySelectorAll(".zone")].map((zone) => [zone.dataset.zone, zone]));
const numbered = new Map([...zones.values()].map(({ dataset }) => [dataset.number, dataset]));
const ICON = 16;
const LETTER = 7.3;
// The gap between a tag and the map's edge.
const MARGIN = 5;
// How far below a port's plaque its tag is shown.
const TAG_OFFSET = 28;
const MAX_MARKET_TAGS = 3;
let shown = { from: null, text: null, goals: new Map() };

/** A galley's destinations by zone, the best first. `as_json` in destinations.py packs them. */
export function goalsOf(card) {
  const { reach = "[]", sail } = card?.dataset ?? {};
  const unpack = (route, price, sells) => {
    const { zone, good } = numbered.get(route.match(/\d+/g).pop());
    const moves = sail ? route.slice(0, -1).replace(/\d+/g, (number) => `${sail} ${numbered.get(number).zone}`) : "";
    return [zone, { moves, guarded: route.includes("|"), sells: Object.entries(sells), price, good }];
  };
  return new Map(JSON.parse(reach).flatMap(([price, sells, routes]) => routes.split(" ").map((route) => unpack(route, price, sells))));
}

export const goalAt = (zone) => shown.goals.get(zone);

function shape(name, attributes, ...children) {
  const element = document.createElementNS(layer.namespaceURI, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.append(...children);
  return element;
}

const fill = (text, facts) => text.replace(/\{(\w+)\}/g, (_, name) => facts[name]);

function describeGoal(zone, { moves, guarded, sells, good, price }) {
  return [
    fill(moves ? texts.go : texts.near, { zone: zones.get(zone).dataset.name }),
    guarded && texts.guarded,
    ...sells.map(([sold, ducats]) => fill(texts.sells, { ducats, goods: goods[sold] })),
    good && fill(texts.buys, { good: goods[good], price }),
  ].filter(Boolean).join(" ");
}

/** Makes a ring or a tag stand for its zone, for clicks, keys and screen readers. */
function asTarget(element, zone, goal) {
  const role = goal.moves ? { role: "button", tabindex: 0 } : { role: "img" };
  for (const [key, value] of Object.entries({ "data-zone": zone, "aria-label": describeGoal(zone, goal), ...role })) element.setAttribute(key, value);
  return element;
}

const ring = (zone) => shape("g", { class: "ring", transform: `translate(${zones.get(zone).dataset.ring})` }, shape("circle", { r: 11 }), shape("circle", { r: 6 }));

/** Each good with its price. A tag without the port's own good begins at the same spot, so the full one covers it. */
function tag(zone, { sells, good, price }, withCost) {
  const entries = [...sells.map(([sold, ducats]) => [sold, `+${ducats}`, "gain"]), [good, `−${price}`, "cost"]];
  const widthOf = (some) => some.reduce((sum, [, text]) => sum + ICON + text.length * LETTER + 4, 7);
  const listed = withCost ? entries : entries.slice(0, -1);
  const parts = listed.flatMap(([icon, text, className], index) => {
    const x = widthOf(entries.slice(0, index)) - 2;
    return [
      shape("use", { href: `#${icon}`, transform: `translate(${x + ICON / 2 - 1}) scale(.36)` }),
      shape("text", { x: x + ICON, y: 4.4, class: className }, text),
    ];
  });
  const [middle, y] = zones.get(zone).dataset.label.split(" ");
  const fromMiddle = (x) => (x - middle) / enlargement();
  const rightmost = fromMiddle(layer.ownerSVGElement.viewBox.baseVal.width - MARGIN) - widthOf(entries);
  const left = Math.max(fromMiddle(MARGIN), Math.min(-widthOf(entries.slice(0, sells.length || 1)) / 2, rightmost));
  const frame = shape("rect", { y: -9.5, width: widthOf(listed), height: 19, rx: 9.5 });
  const content = shape("g", { transform: `translate(${left} ${TAG_OFFSET})` }, frame, ...parts);
  return shape("g", { class: "tag", transform: `translate(${middle} ${y})` }, shape("g", {}, content));
}

/** `source` is the card of the user's galley, or any galley on the map, which has only a range. Null clears it. */
export function showReach(source, from) {
  const { reach, sail, within } = source?.dataset ?? {};
  const text = `${reach} ${sail} ${within}`;
  if (text === shown.text && from === shown.from) return;
  shown = { from, text, goals: within ? new Map(within.split(" ").map((number) => [numbered.get(number).zone, {}])) : goalsOf(source) };
  for (const [id, zone] of zones) {
    const goal = shown.goals.get(id);
    for (const [name, on] of Object.entries({ lit: goal, guarded: goal?.guarded, open: goal?.moves })) zone.classList.toggle(name, Boolean(on));
  }
  const marked = [...shown.goals].filter(([, goal]) => goal.good || goal.moves);
  const markOf = (zone, goal, rank) => (goal.sells.length && rank < MAX_MARKET_TAGS ? tag(zone, goal, false) : ring(zone));
  layer.replaceChildren(...marked.map(([zone, goal], rank) => asTarget(markOf(zone, goal, rank), zone, goal)));
  aimAt(null);
}

function aimAt(zone) {
  const goal = shown.goals.get(zone);
  mark("aimed", goal?.moves ? [zones.get(zone)] : []);
  prices.replaceChildren(...(goal?.good ? [tag(zone, goal, true)] : []));
  // Each move of a voyage ends with its zone.
  const path = goal?.moves ? [shown.from, ...goal.moves.split(/[;|]/).map((move) => move.split(" ").pop())] : [];
  course.setAttribute("d", path.length ? `M${path.map((each) => zones.get(each).dataset.fleet).join("L")}` : "M0 0");
}

for (const name of ["pointerover", "focusin"]) {
  document.addEventListener(name, (event) => {
    const { zone, goal } = event.target.closest?.("[data-zone], [data-goal]")?.dataset ?? {};
    aimAt(goal ?? zone);
  });
}
