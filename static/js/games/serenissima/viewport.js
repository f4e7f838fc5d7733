// Pans and zooms the map. The browser scrolls it; zooming only changes its size.

const MAX_WIDTH_PX = 2800;
// At this width, the map's labels are 10 px high.
const LEGIBLE_PX = 900;
// Down to this width the map is shown whole, with larger labels. A narrower one opens zoomed in.
const MIN_WHOLE_PX = 660;
const DRAG_PX = 6;
const view = document.getElementById("window");
const board = document.getElementById("board");
const svg = board.querySelector("svg");
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

const width = () => svg.getBoundingClientRect().width;
const canPan = () => view.scrollWidth > view.clientWidth || view.scrollHeight > view.clientHeight;

export const enlargement = () => Math.max(1, LEGIBLE_PX / Math.max(width(), MIN_WHOLE_PX));
const enlargeLabels = () => board.style.setProperty("--enlargement", enlargement());
new ResizeObserver(enlargeLabels).observe(board);

function middleOf(element) {
  const box = element.getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
}

/** Zooms around a point of the screen, which stays in place. */
function zoomBy(factor, [x, y] = middleOf(view)) {
  const before = svg.getBoundingClientRect();
  board.style.setProperty("--zoomed-width", `${Math.min(before.width * factor, MAX_WIDTH_PX)}px`);
  const after = svg.getBoundingClientRect();
  const grown = after.width / before.width;
  view.scrollBy(after.x + (x - before.x) * grown - x, after.y + (y - before.y) * grown - y);
}

let panelSize = [view.clientWidth, view.clientHeight];

/** The panels around the map grow and shrink from turn to turn. What was in the middle stays there. */
function keepMiddle() {
  const [across, down] = panelSize;
  panelSize = [view.clientWidth, view.clientHeight];
  if (across !== panelSize[0] || down !== panelSize[1]) view.scrollBy((across - panelSize[0]) / 2, (down - panelSize[1]) / 2);
}
new ResizeObserver(keepMiddle).observe(view);

/** Pans to a point of the map, such as "120 340", unless it is already near the middle. */
export function bringIntoView(point, { atOnce = false } = {}) {
  keepMiddle();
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
  dragStart = event.pointerType === "mouse" && canPan() ? { x: event.clientX, y: event.clientY } : null;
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

if (width() < MIN_WHOLE_PX) zoomBy(LEGIBLE_PX / width());
enlargeLabels();
