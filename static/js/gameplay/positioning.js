// Positions a floating box beside an element, within the viewport.

const GAP = 10;

/** `outwards` prefers the side away from the screen's middle, which hides less of the board.
 *  `clearOf` is something around the subject that must stay uncovered too. */
export function placeBeside(box, subject, { outwards = false, clearOf = null }) {
  const aim = subject.getBoundingClientRect();
  const about = (clearOf ?? subject).getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = box;
  const { clientWidth: screenWidth, clientHeight: screenHeight } = document.documentElement;
  const middle = aim.left + aim.width / 2;
  const left = Math.max(GAP, Math.min(middle - width / 2, screenWidth - width - GAP));
  const [above, below] = [about.top - height - GAP, about.bottom + GAP];
  const wantsAbove = about.top < screenHeight / 2 === outwards;
  const isAbove = above > 0 && (wantsAbove || below + height > screenHeight);
  box.style.left = `${left}px`;
  box.style.top = `${isAbove ? above : Math.max(0, Math.min(below, screenHeight - height))}px`;
  box.style.setProperty("--arrow", `${Math.max(18, Math.min(middle - left, width - 18))}px`);
  box.classList.toggle("above", isAbove);
}
