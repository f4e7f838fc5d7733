// Shows which ships would sail, and where to, before a quay is picked.
import { routeOf } from "./arrangement.js";
import { moveOf } from "./board.js";
import { shape } from "./marks.js";

const board = document.getElementById("board");
const previews = document.getElementById("ghosts");

const routePath = (from, to) => shape("path", { d: `M${routeOf(from, to).map(({ e, f }) => `${e} ${f}`).join("L")}` });

function preview(event) {
  const quay = event.target.closest?.('.voyage[role="button"]');
  const shown = quay && (!board.classList.contains("ship-selected") || quay.classList.contains("in-reach"));
  const legs = shown ? [...moveOf(quay).matchAll(/sail (\d+) (\d+)/g)].map((leg) => [+leg[1], +leg[2]]) : [];
  previews.replaceChildren(
    ...legs.flatMap(([from, to]) => [routePath(from, to), shape("use", { href: "#boat", "data-spot": `berth-${to}` })]),
  );
}

document.addEventListener("pointerover", preview);
document.addEventListener("focusin", preview);
document.addEventListener("move-sent", () => previews.replaceChildren());
