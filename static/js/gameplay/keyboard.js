// Keyboard play: the board's targets act like buttons, and an arrow key focuses the nearest one in its direction.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const TARGET = '.board [role="button"]';
let playingByKeyboard = false;
// After a move made by keyboard: the value of the control that had the focus. Otherwise null.
let used = null;

function centre(element) {
  const box = element.getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
}

function nearest(from, [dx, dy]) {
  const [x, y] = centre(from);
  let best = null;
  let least = Infinity;
  for (const target of document.querySelectorAll(TARGET)) {
    const [tx, ty] = centre(target);
    const ahead = (tx - x) * dx + (ty - y) * dy;
    const distance = ahead + 3 * Math.abs((tx - x) * dy + (ty - y) * dx);
    if (target.getClientRects().length && ahead > 1 && distance < least) [best, least] = [target, distance];
  }
  return best;
}

document.addEventListener("keydown", (event) => {
  playingByKeyboard = true;
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const onTarget = event.target.matches(TARGET);
  if (onTarget && (event.key === "Enter" || event.key === " ")) {
    if (!event.repeat) event.target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  } else if (onTarget && event.key in ARROWS) {
    nearest(event.target, ARROWS[event.key])?.focus();
  } else return;
  event.preventDefault();
});

document.addEventListener("pointerdown", () => (playingByKeyboard = false));
document.addEventListener("move-sent", () => (used = playingByKeyboard ? (document.activeElement.value ?? "") : null));

// After the user's move, focus the prompt: the control is gone or has changed, unless it has `data-repeat`.
// Other players' moves never shift the focus.
document.addEventListener("regions-updated", () => {
  const stays = document.activeElement.matches("[data-repeat]") && document.activeElement.value === used;
  if (used !== null && !stays) document.getElementById("prompt").focus({ preventScroll: true });
  used = null;
});
