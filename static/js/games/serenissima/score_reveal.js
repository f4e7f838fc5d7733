// Animates the final scoring when a game ends live: from last place to first, highlights each power's ports and counts its points.
import { mark } from "../../gameplay/log.js";
import { animateCounter } from "../../gameplay/counters.js";
import { showWhole } from "./viewport.js";

const POWER_MS = 2400;
const { classList } = document.body;
const isOver = () => document.querySelector(".score-sheet") !== null;
let over = isOver();
let timer;

function reveal([card, ...rest]) {
  clearTimeout(timer);
  for (const each of document.querySelectorAll(".score-reveal")) each.hidden = each !== card;
  mark("pointed", card?.dataset.ports.split(" ").map((port) => document.getElementById(`port-${port}`)) ?? []);
  classList.toggle("revealing", card !== undefined);
  if (!card) return;
  const counter = card.querySelector("[data-total]");
  animateCounter(counter, 0, Number(counter.dataset.total));
  timer = setTimeout(reveal, POWER_MS, rest);
}

document.addEventListener("regions-updated", () => {
  const wasOver = over;
  over = isOver();
  if (!over || wasOver || !document.body.hasAttribute("ws-connect")) return;
  showWhole();
  reveal(document.querySelectorAll(".score-reveal"));
});

document.addEventListener("click", (event) => {
  const action = event.target.closest("[data-results]")?.dataset.results;
  if (action === "skip") reveal([]);
  if (action === "toggle") classList.toggle("showing-board");
});
