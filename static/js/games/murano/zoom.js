// A finger is too large for a plot on a phone, so the first tap on an island zooms in to it.

const SMALLEST_TARGET_PX = 32;
const lagoon = document.getElementById("lagoon");
const board = document.getElementById("board");
const note = document.getElementById("zoomed");
let byTouch = false;
let moved = false;

export function zoomOut() {
  board.style.transform = "";
  note.hidden = true;
}

function islandAt({ clientX: x, clientY: y }) {
  const boxes = [...board.querySelectorAll("[data-island]")].map((island) => island.getBoundingClientRect());
  const slack = 8;
  return boxes.find((box) => x > box.left - slack && x < box.right + slack && y > box.top - slack && y < box.bottom + slack);
}

/** Zooms if this tap calls for it, and says whether it did. */
export function zoomInIfNeeded(event, target) {
  const tooSmall = board.querySelector(".plot").getBoundingClientRect().width < SMALLEST_TARGET_PX;
  if (!byTouch || !note.hidden || !tooSmall || target?.matches(".voyage, .helm, .income-target")) return false;
  const island = islandAt(event);
  if (!island) return false;
  const frame = lagoon.getBoundingClientRect();
  const scale = Math.min(2.6, (0.86 * frame.width) / island.width, (0.86 * frame.height) / island.height);
  const shift = (side, length) => scale * (frame[side] + frame[length] / 2 - island[side] - island[length] / 2);
  board.style.transform = `translate(${shift("x", "width")}px, ${shift("y", "height")}px) scale(${scale})`;
  note.hidden = false;
  document.getElementById("tooltip").hidden = true;
  event.stopPropagation();
  return true;
}

lagoon.addEventListener("pointerdown", (event) => (byTouch = event.pointerType === "touch"));
lagoon.addEventListener("keydown", () => (byTouch = false));
note.querySelector("button").addEventListener("click", zoomOut);
// Stay zoomed in while a build has tiles left, since they often go to the same island.
document.addEventListener("move-sent", () => (moved = true));
document.addEventListener("regions-updated", () => {
  if (moved && !document.querySelector('.sites, #prompt [value="pave"]')) zoomOut();
  moved = false;
});
matchMedia("(max-aspect-ratio: 1/1)").addEventListener("change", zoomOut);
