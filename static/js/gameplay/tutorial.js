// The tutorial of a first game. Each tip shows once, beside its subject, when that first appears.
import { placeBeside } from "./positioning.js";
import { loadStored, store } from "../storage.js";

const KEY = `guide:${document.body.dataset.home}`;
const bubble = document.getElementById("guide");
const tips = [...document.getElementById("tips").content.children];
const checkbox = document.getElementById("with-tips");
// The ids of the tips still to come.
let remaining = loadStored(KEY) ?? (location.hash === "#guide" ? tips.map((tip) => tip.id) : []);
let current = null;

/** The first match that is displayed. Earlier matches may be on hidden cards. */
const showing = (selector) => [...document.querySelectorAll(selector)].find((each) => each.getClientRects().length);

function show() {
  const due = (tip) => tip && remaining.includes(tip.id) && showing(tip.dataset.when) && showing(tip.dataset.at ?? "body");
  checkbox.checked = remaining.length > 0;
  const myTurn = document.querySelector("#prompt.mine") && document.getElementById("hint").hidden;
  current = myTurn ? (due(current) ? current : tips.find(due)) : null;
  bubble.hidden = !current;
  if (!current) return;
  const text = bubble.querySelector("p");
  if (text.textContent !== current.textContent) text.textContent = current.textContent;
  const subject = showing(current.dataset.at ?? current.dataset.when);
  // On a wide screen the cards on offer float away from the prompt that holds them.
  const floating = subject.closest(".offer") && getComputedStyle(subject.closest(".offer")).position === "absolute";
  placeBeside(bubble, subject, { clearOf: floating ? null : subject.closest(".action-bar") });
}

function dismiss(all) {
  remaining = all ? [] : remaining.filter((id) => id !== current?.id);
  store(KEY, remaining);
  bubble.hidden = true;
}

bubble.addEventListener("click", (event) => {
  const action = event.target.closest("[data-tutorial]")?.dataset.tutorial;
  if (!action) return;
  dismiss(action === "skip");
  show();
  if (bubble.hidden) document.getElementById("prompt").focus({ preventScroll: true });
});
checkbox.addEventListener("change", () => {
  store(KEY, (remaining = checkbox.checked ? tips.map((tip) => tip.id) : []));
  show();
});
document.getElementById("ask-hint").addEventListener("click", () => current?.dataset.at === "#ask-hint" && dismiss(false));
document.addEventListener("move-sent", () => current && dismiss(false));
// The game's own scripts select a piece after an update or a click, so wait until they have run.
for (const name of ["regions-updated", "click"]) document.addEventListener(name, () => requestAnimationFrame(show));
for (const name of ["scroll", "transitionend"]) document.addEventListener(name, show, { passive: true });
window.addEventListener("resize", show);
if (remaining.length) store(KEY, remaining);
show();
window.addEventListener("load", show);
