// The tips of a first game: each once, beside what it is about, when that first comes up.
import { placeBeside } from "./positioning.js";
import { recall, remember } from "../storage.js";

const KEY = `guide:${document.body.dataset.home}`;
const bubble = document.getElementById("guide");
const tips = [...document.getElementById("tips").content.children];
const switchBox = document.getElementById("with-tips");
// The ids of the tips still to come.
let left = recall(KEY) ?? (location.hash === "#guide" ? tips.map((tip) => tip.id) : []);
let current = null;

function show() {
  const showing = (selector) => document.querySelector(selector)?.getClientRects().length;
  const due = (tip) => tip && left.includes(tip.id) && showing(tip.dataset.when) && showing(tip.dataset.at ?? "body");
  switchBox.checked = left.length > 0;
  const myTurn = document.querySelector("#prompt.mine") && document.getElementById("hint").hidden;
  current = myTurn ? (due(current) ? current : tips.find(due)) : null;
  bubble.hidden = !current;
  if (!current) return;
  const text = bubble.querySelector("p");
  if (text.textContent !== current.textContent) text.textContent = current.textContent;
  const subject = document.querySelector(current.dataset.at ?? current.dataset.when);
  // On a wide screen the cards on offer float away from the prompt that holds them.
  const afloat = subject.closest(".offer") && getComputedStyle(subject.closest(".offer")).position === "absolute";
  placeBeside(bubble, subject, { clearOf: afloat ? null : subject.closest(".dock") });
}

function dismiss(all) {
  left = all ? [] : left.filter((id) => id !== current?.id);
  remember(KEY, left);
  bubble.hidden = true;
}

bubble.addEventListener("click", (event) => {
  const wish = event.target.closest("[data-guide]")?.dataset.guide;
  if (!wish) return;
  dismiss(wish === "skip");
  show();
  if (bubble.hidden) document.getElementById("prompt").focus({ preventScroll: true });
});
switchBox.addEventListener("change", () => {
  remember(KEY, (left = switchBox.checked ? tips.map((tip) => tip.id) : []));
  show();
});
document.getElementById("ask-hint").addEventListener("click", () => current?.dataset.at === "#ask-hint" && dismiss(false));
document.addEventListener("moving", () => current && dismiss(false));
for (const name of ["regions", "scroll", "transitionend"]) document.addEventListener(name, show, { passive: true });
window.addEventListener("resize", show);
if (left.length) remember(KEY, left);
show();
