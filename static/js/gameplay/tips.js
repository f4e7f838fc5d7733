// Hides a standing tip (`data-tip`) once the user has made a few moves while it showed.
import { loadStored, store } from "../storage.js";

const MOVES_TO_LEARN = 8;
const uses = loadStored("tips") ?? {};
const tips = () => document.querySelectorAll("[data-tip]");

function hideLearned() {
  for (const tip of tips()) tip.classList.toggle("learned", uses[tip.dataset.tip] >= MOVES_TO_LEARN);
}

document.addEventListener("move-sent", () => {
  for (const { dataset } of tips()) uses[dataset.tip] = Math.min(MOVES_TO_LEARN, (uses[dataset.tip] ?? 0) + 1);
  store("tips", uses);
});
document.addEventListener("regions-updated", hideLearned);
hideLearned();
