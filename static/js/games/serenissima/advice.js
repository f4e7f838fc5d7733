// Shows a review's better move: each voyage is a line that ends in a ring.
import { showWhole } from "./viewport.js";

const RING = "m-9 0a9 9 0 1 0 18 0a9 9 0 1 0-18 0";
const pointOf = (zone) => document.querySelector(`.zone[data-zone="${zone}"]`).dataset.fleet;

document.addEventListener("advice", ({ detail: { voyages } }) => {
  // A phone shows only a part of the map, and the advice may be anywhere on it.
  if (voyages) showWhole();
  const path = (voyages ?? []).map((zones) => `M${zones.map(pointOf).join("L")}${RING}`).join("");
  document.getElementById("advised-course").setAttribute("d", path || "M0 0");
});
