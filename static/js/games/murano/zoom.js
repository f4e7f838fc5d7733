// Zooms and pans the board: by its buttons, the wheel, two fingers and dragging. A finger is too large for a plot on
// a phone, so the first tap on an island zooms in to it.

const SMALLEST_TARGET_PX = 32;
const MAX_SCALE = 3.2;
const STEP = 1.7;
const DRAG_PX = 8;
const lagoon = document.getElementById("lagoon");
const board = document.getElementById("board");
const note = document.getElementById("zoomed");
const [inButton, outButton] = ["zoom-in", "zoom-out"].map((id) => document.getElementById(id));
// Where each pointer that is down was last seen.
const pointers = new Map();
// The board's top left corner, in pixels from the panel's.
let view = { scale: 1, x: 0, y: 0 };
let byTouch = false;
let dragged = false;
let moved = false;

function show(scale, x, y, glides = true) {
  const within = (shift, size) => Math.min(0, Math.max(shift, size * (1 - scale)));
  view = { scale, x: within(x, lagoon.clientWidth), y: within(y, lagoon.clientHeight) };
  board.style.transition = glides ? "" : "none";
  board.style.transform = scale > 1 ? `translate(${view.x}px, ${view.y}px) scale(${scale})` : "";
  lagoon.classList.toggle("zoomed", scale > 1);
  if (scale === 1 && document.activeElement === outButton) inButton.focus();
  outButton.hidden = scale === 1;
  note.hidden = true;
}

export function zoomOut() {
  show(1, 0, 0);
}

function centreOf({ x, y, width, height }) {
  return { x: x + width / 2, y: y + height / 2 };
}

/** Zooms so that the board's point under `from` comes to lie under `to`. Both are points of the screen. */
function zoomBy(factor, from, to = from, glides = true) {
  const frame = lagoon.getBoundingClientRect();
  const scale = Math.min(MAX_SCALE, Math.max(1, view.scale * factor));
  const corner = (axis) => to[axis] - frame[axis] - ((from[axis] - frame[axis] - view[axis]) * scale) / view.scale;
  show(scale, corner("x"), corner("y"), glides);
}

function islandAt({ x, y }) {
  const boxes = [...board.querySelectorAll("[data-island]")].map((island) => island.getBoundingClientRect());
  const slack = 8;
  const near = boxes.filter((box) => x > box.left - slack && x < box.right + slack && y > box.top - slack && y < box.bottom + slack);
  const distance = (box) => Math.hypot(centreOf(box).x - x, centreOf(box).y - y);
  return near.sort((one, other) => distance(one) - distance(other))[0];
}

/** Zooms if this tap calls for it, and says whether it did. */
export function zoomInIfNeeded(event, target) {
  const tooSmall = board.querySelector(".plot").getBoundingClientRect().width < SMALLEST_TARGET_PX;
  if (!byTouch || view.scale > 1 || !tooSmall || target?.matches(".voyage, .helm, .income-target")) return false;
  const island = (target?.closest("[data-spot]") && islandOf(target)) ?? islandAt(event);
  if (!island) return false;
  const frame = lagoon.getBoundingClientRect();
  zoomBy(Math.min(frame.width / island.width, frame.height / island.height), centreOf(island), centreOf(frame));
  note.hidden = !target;
  document.getElementById("tooltip").hidden = true;
  event.stopPropagation();
  return true;
}

function islandOf(target) {
  return board.querySelector(`[data-island][data-spot="${target.closest("[data-spot]").dataset.spot}"]`)?.getBoundingClientRect();
}

function drag(event) {
  const before = pointers.get(event.pointerId);
  if (!before || (pointers.size === 1 && view.scale === 1)) return;
  const now = { x: event.x, y: event.y };
  if (!dragged && Math.hypot(now.x - before.x, now.y - before.y) < DRAG_PX) return;
  dragged = true;
  const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
  const span = (point) => Math.hypot(point.x - other.x, point.y - other.y) || 1;
  pointers.set(event.pointerId, now);
  if (other) zoomBy(span(now) / span(before), other, other, false);
  else zoomBy(1, before, now, false);
}

inButton.addEventListener("click", () => zoomBy(STEP, centreOf(lagoon.getBoundingClientRect())));
outButton.addEventListener("click", zoomOut);
board.addEventListener("wheel", (event) => {
  // Where the page scrolls, the wheel is left to that. A trackpad's pinch comes with Ctrl.
  if (!event.ctrlKey && document.documentElement.scrollHeight > innerHeight) return;
  event.preventDefault();
  zoomBy(Math.exp(-event.deltaY / (event.ctrlKey ? 100 : 400)), event, event, false);
}, { passive: false });
lagoon.addEventListener("pointerdown", (event) => {
  byTouch = event.pointerType === "touch";
  if (event.isPrimary) pointers.clear();
  if (!pointers.size) dragged = false;
  if (!event.button && !event.target.closest(".zoom, .score-sheet")) pointers.set(event.pointerId, { x: event.x, y: event.y });
});
document.addEventListener("pointermove", drag);
for (const name of ["pointerup", "pointercancel"]) document.addEventListener(name, (event) => pointers.delete(event.pointerId));
// The click that ends a drag must not play a move.
lagoon.addEventListener("click", (event) => dragged && event.detail && event.stopPropagation(), { capture: true });
lagoon.addEventListener("keydown", () => (byTouch = false));
board.addEventListener("focusin", ({ target }) => {
  if (view.scale > 1 && target.matches(":focus-visible")) zoomBy(1, centreOf(target.getBoundingClientRect()), centreOf(lagoon.getBoundingClientRect()), false);
});
// Stay zoomed in while a build has tiles left, since they often go to the same island.
document.addEventListener("move-sent", () => (moved = true));
document.addEventListener("regions-updated", () => {
  if (moved && !document.querySelector('.sites, #prompt [value="pave"]')) zoomOut();
  moved = false;
});
// The panel changes its size with the window, and on a phone with the prompt.
new ResizeObserver(() => view.scale > 1 && show(view.scale, view.x, view.y, false)).observe(lagoon);
matchMedia("(max-aspect-ratio: 1/1)").addEventListener("change", zoomOut);
