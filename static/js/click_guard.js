// Keeps a click that was meant for one control from hitting another that has just taken its place, after an update or
// on the next page. For a moment, a transparent shield covers the spot.
import { showPopover } from "./popovers.js";

const AFTER_CLICK_MS = 800;
// On a slow network the change comes late, and the user needs time to see it.
const AFTER_CHANGE_MS = 400;
const CONTROL = 'button, a[href], [role="button"], [data-zone]';
const SUBMITTED = "murano:submitted-at";

// The latest click on a control: its place, its time and the control's signature.
let click = null;
// The click that sent something, until the answer to it is shown.
let awaited = null;

/** What a control does and says. Numbers are left out, since a repeated action counts its stock down. */
export function signatureOf(control) {
  const words = control.getAttribute("aria-label") ?? control.textContent;
  return [control.id, control.value, control.dataset.move, words.replace(/[\d\s]/g, "")].join("|");
}

function shield({ x, y }, duration) {
  document.querySelector(".click-shield")?.remove();
  const cover = Object.assign(document.createElement("div"), { className: "click-shield" });
  cover.setAttribute("popover", "manual");
  Object.assign(cover.style, { left: `${x}px`, top: `${y}px` });
  cover.addEventListener("click", (event) => {
    event.stopPropagation();
    document.dispatchEvent(new Event("click-blocked"));
  });
  // Only a popover can cover an open menu, and only one inside the menu leaves it open when clicked.
  (document.elementFromPoint(x, y)?.closest("[popover]") ?? document.body).append(cover);
  showPopover(cover);
  cover.animate([], duration).onfinish = () => cover.remove();
}

/** Ignores further clicks at the place of the latest one for a moment. */
export function shieldLatestClick() {
  if (click) shield(click, AFTER_CLICK_MS);
}

/** Call it when the latest click may lead to another page. */
export function guardNextPage() {
  try {
    sessionStorage.setItem(SUBMITTED, JSON.stringify(click));
  } catch {
    // A private mode may refuse storage.
  }
}

/** Call it when the answer to the latest move is shown. */
export function guardAfterAnswer() {
  const sent = awaited;
  awaited = null;
  if (!sent) return;
  const under = document.elementFromPoint(sent.x, sent.y)?.closest(CONTROL);
  if (under?.hasAttribute("data-repeat") && signatureOf(under) === sent.signature) return;
  shield(sent, Math.max(AFTER_CHANGE_MS, Math.min(AFTER_CLICK_MS, sent.at + AFTER_CLICK_MS - Date.now())));
}

window.addEventListener("click", (event) => {
  const control = event.target.closest(CONTROL);
  // A click by keyboard or by script has no `detail`, and no place.
  click = control && event.detail ? { x: event.clientX, y: event.clientY, at: Date.now(), signature: signatureOf(control) } : null;
}, { capture: true });
document.addEventListener("keydown", () => (click = null));
document.addEventListener("move-sent", () => (awaited = click));
window.addEventListener("submit", (event) => event.defaultPrevented || guardNextPage());

try {
  const submitted = JSON.parse(sessionStorage.getItem(SUBMITTED));
  sessionStorage.removeItem(SUBMITTED);
  const left = submitted ? submitted.at + AFTER_CLICK_MS - Date.now() : 0;
  if (left > 0) shield(submitted, Math.min(left, AFTER_CLICK_MS));
} catch {
  // A private mode may refuse storage.
}
