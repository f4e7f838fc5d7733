// Pans and zooms the map. The browser scrolls it; zooming only changes its size.

const MAX_WIDTH_PX = 2800;
// Below this width, the map's labels are too small to read.
const LEGIBLE_PX = 900;
const DRAG_PX = 6;
const view = document.getElementById("window");
const board = document.getElementById("board");
const svg = board.querySelector("svg");
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
let zoom = 1;

const width = () => svg.getBoundingClientRect().width;

function middleOf(element) {
  const box = element.getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
}

/** Zooms around a point of the screen, which stays in place. */
function zoomBy(factor, [x, y] = middleOf(view)) {
  const before = svg.getBoundingClientRect();
  zoom = Math.max(1, zoom * Math.min(factor, MAX_WIDTH_PX / before.width));
  board.style.setProperty("--zoom", zoom);
  const after = svg.getBoundingClientRect();
  const grown = after.width / before.width;
  view.scrollBy(after.x + (x - before.x) * grown - x, after.y + (y - before.y) * grown - y);
}

/** Pans to a point of the map, such as "120 340", unless it is already near the middle. */
export function bringIntoView(point, { atOnce = false } = {}) {
  const { x, y } = new DOMPoint(...point.split(" ")).matrixTransform(svg.getScreenCTM());
  const [midX, midY] = middleOf(view);
  if (Math.abs(x - midX) < view.clientWidth * 0.3 && Math.abs(y - midY) < view.clientHeight * 0.3) return;
  view.scrollBy({ left: x - midX, top: y - midY, behavior: atOnce || reducedMotion.matches ? "instant" : "smooth" });
}

export function showWhole() {
  zoomBy(0);
}

for (const button of document.querySelectorAll("[data-zoom]")) {
  button.addEventListener("click", () => zoomBy(Number(button.dataset.zoom)));
}
view.addEventListener("wheel", (event) => {
  if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) return;
  event.preventDefault();
  zoomBy(Math.exp(-Math.max(-40, Math.min(event.deltaY, 40)) / 200), [event.clientX, event.clientY]);
}, { passive: false });

let pinchDistance = null;
function pinch(event) {
  const [a, b] = event.touches;
  const now = b ? Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) : null;
  if (now && event.cancelable) event.preventDefault();
  if (now && pinchDistance) zoomBy(now / pinchDistance, [(a.clientX + b.clientX) / 2, (a.clientY + b.clientY) / 2]);
  pinchDistance = now;
}
for (const name of ["touchstart", "touchmove", "touchend"]) view.addEventListener(name, pinch, { passive: false });

// Touch scrolls natively. A mouse drags, and the click that ends a drag must not make a move.
let dragStart = null;
view.addEventListener("pointerdown", (event) => {
  view.classList.remove("dragged");
  dragStart = event.pointerType === "mouse" && zoom > 1 ? { x: event.clientX, y: event.clientY } : null;
});
view.addEventListener("pointermove", (event) => {
  if (!dragStart || !event.buttons) return;
  const [dx, dy] = [dragStart.x - event.clientX, dragStart.y - event.clientY];
  if (!view.classList.contains("dragged") && Math.hypot(dx, dy) < DRAG_PX) return;
  view.classList.add("dragged");
  view.scrollBy(dx, dy);
  dragStart = { x: event.clientX, y: event.clientY };
});
window.addEventListener("click", (event) => {
  if (view.classList.contains("dragged")) event.stopPropagation();
  view.classList.remove("dragged");
}, { capture: true });

if (width() < LEGIBLE_PX * 0.8) zoomBy(LEGIBLE_PX / width());
