// Shows which ships would sail, and where to, before a quay is picked.
import { moveOf } from "./board.js";

const board = document.getElementById("board");
const previews = document.getElementById("ghosts");
const berths = JSON.parse(document.getElementById("berths").dataset.places);

function shape(name, attributes) {
  const element = document.createElementNS(previews.namespaceURI, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return element;
}

function routePath(from, to) {
  const points = [];
  for (let quay = from; points.length === 0 || quay !== (to + 1) % berths.length; quay = (quay + 1) % berths.length) {
    const { e, f } = new DOMMatrix(berths[quay].replaceAll(" ", ","));
    points.push(`${e} ${f}`);
  }
  return shape("path", { d: `M${points.join("L")}` });
}

function preview(event) {
  const quay = event.target.closest?.('.voyage[role="button"]');
  const shown = quay && (!board.classList.contains("ship-selected") || quay.classList.contains("in-reach"));
  const legs = shown ? [...moveOf(quay).matchAll(/sail (\d+) (\d+)/g)].map((leg) => [+leg[1], +leg[2]]) : [];
  previews.replaceChildren(
    ...legs.flatMap(([from, to]) => [routePath(from, to), shape("use", { href: "#ship", transform: berths[to] })]),
  );
}

document.addEventListener("pointerover", preview);
document.addEventListener("focusin", preview);
document.addEventListener("move-sent", () => previews.replaceChildren());
