// Panning and zooming the chart. The browser scrolls it; zooming only changes its size.

const MOST_PX = 2800;
// Narrower than this, the chart's lettering is too small to read.
const LEGIBLE_PX = 900;
const DRAG_PX = 6;
const view = document.getElementById("window");
const board = document.getElementById("board");
const sheet = board.querySelector("svg");
const still = matchMedia("(prefers-reduced-motion: reduce)");
let zoom = 1;

const width = () => sheet.getBoundingClientRect().width;

function middleOf(element) {
  const box = element.getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
}

/** What lies under that point of the screen stays there. */
function zoomBy(factor, [x, y] = middleOf(view)) {
  const before = sheet.getBoundingClientRect();
  zoom = Math.max(1, zoom * Math.min(factor, MOST_PX / before.width));
  board.style.setProperty("--zoom", zoom);
  const after = sheet.getBoundingClientRect();
  const grown = after.width / before.width;
  view.scrollBy(after.x + (x - before.x) * grown - x, after.y + (y - before.y) * grown - y);
}

/** Pans to a point of the chart, such as "120 340", unless it is well in sight. */
export function bringIntoView(point, { atOnce = false } = {}) {
  const { x, y } = new DOMPoint(...point.split(" ")).matrixTransform(sheet.getScreenCTM());
  const [midX, midY] = middleOf(view);
  if (Math.abs(x - midX) < view.clientWidth * 0.3 && Math.abs(y - midY) < view.clientHeight * 0.3) return;
  view.scrollBy({ left: x - midX, top: y - midY, behavior: atOnce || still.matches ? "instant" : "smooth" });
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

let spread = null;
function pinch(event) {
  const [a, b] = event.touches;
  const now = b ? Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) : null;
  if (now && event.cancelable) event.preventDefault();
  if (now && spread) zoomBy(now / spread, [(a.clientX + b.clientX) / 2, (a.clientY + b.clientY) / 2]);
  spread = now;
}
for (const name of ["touchstart", "touchmove", "touchend"]) view.addEventListener(name, pinch, { passive: false });

// A finger scrolls by itself. A mouse drags, and the click that ends a drag is no order.
let held = null;
view.addEventListener("pointerdown", (event) => {
  view.classList.remove("dragged");
  held = event.pointerType === "mouse" && zoom > 1 ? { x: event.clientX, y: event.clientY } : null;
});
view.addEventListener("pointermove", (event) => {
  if (!held || !event.buttons) return;
  const [dx, dy] = [held.x - event.clientX, held.y - event.clientY];
  if (!view.classList.contains("dragged") && Math.hypot(dx, dy) < DRAG_PX) return;
  view.classList.add("dragged");
  view.scrollBy(dx, dy);
  held = { x: event.clientX, y: event.clientY };
});
window.addEventListener("click", (event) => {
  if (view.classList.contains("dragged")) event.stopPropagation();
  view.classList.remove("dragged");
}, { capture: true });

if (width() < LEGIBLE_PX * 0.8) zoomBy(LEGIBLE_PX / width());
