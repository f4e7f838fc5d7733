// The preview: the real table in a frame. The next frame loads unseen, and then takes the place of the one before.
import { state } from "./saving.js";

const { path } = document.getElementById("editor").dataset;
const frames = document.getElementById("frames");
const seats = document.getElementById("try").elements.seats;
let shown = null;
let loading = false;

function update() {
  const board = state.boards[seats.value];
  const wanted = `${seats.value} ${board}`;
  document.getElementById("preview-stale").hidden = Boolean(board);
  document.getElementById("whole-table").search = `?seats=${seats.value}`;
  if (!board || wanted === shown || loading) return;
  [shown, loading] = [wanted, true];
  const frame = Object.assign(document.createElement("iframe"), { src: `${path}/table?embedded=1&seats=${seats.value}`, title: frames.dataset.title, className: "loading" });
  frame.addEventListener("load", () => {
    const isDrawn = frame.contentDocument?.querySelector(".board-area");
    (isDrawn ? frames.querySelector("iframe:not(.loading)") : frame)?.remove();
    [frame.className, loading] = ["", false];
    update();
    // A board that did not load is tried again after the next save.
    if (!isDrawn && !loading) shown = null;
  }, { once: true });
  // The forms hold everything that the picture shows, so the keyboard need not pass through it.
  frame.inert = true;
  frames.append(frame);
}

export function startPreview() {
  seats.addEventListener("input", update);
  document.addEventListener("draft-saved", update);
  update();
}
