// The tips of a first game: each once, beside what it is about, when that first comes up.
import { placeBeside } from "./placing.js";
import { recall, remember } from "./storage.js";

const KEY = `guide:${document.body.dataset.home}`;
const bubble = document.getElementById("guide");
const tips = [...document.getElementById("tips").content.children];
// The ids of the tips still to come.
let left = recall(KEY) ?? (location.hash === "#guide" ? tips.map((tip) => tip.id) : []);
let current = null;

function show() {
  const due = (tip) => tip && left.includes(tip.id) && document.querySelector(tip.dataset.when);
  const myTurn = document.querySelector("#prompt.mine") && document.getElementById("hint").hidden;
  current = myTurn ? (due(current) ? current : tips.find(due)) : null;
  bubble.hidden = !current;
  if (!current) return;
  const text = bubble.querySelector("p");
  if (text.textContent !== current.textContent) text.textContent = current.textContent;
  placeBeside(bubble, document.querySelector(current.dataset.at ?? current.dataset.when));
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
document.addEventListener("moving", () => current && dismiss(false));
for (const name of ["regions", "scroll", "transitionend"]) document.addEventListener(name, show, { passive: true });
window.addEventListener("resize", show);
if (left.length) remember(KEY, left);
show();
