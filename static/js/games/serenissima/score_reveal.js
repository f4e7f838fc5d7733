// The end, for those who see it happen: from the last to the winner, each power's ports light up and its points are counted.
import { mark } from "../../gameplay/log.js";
import { tick } from "../../gameplay/counters.js";
import { showWhole } from "./viewport.js";

const POWER_MS = 2400;
const { classList } = document.body;
const isOver = () => document.querySelector(".score-sheet") !== null;
let over = isOver();
let timer;

function count([tribute, ...rest]) {
  clearTimeout(timer);
  for (const each of document.querySelectorAll(".tribute")) each.hidden = each !== tribute;
  mark("pointed", tribute?.dataset.ports.split(" ").map((port) => document.getElementById(`port-${port}`)) ?? []);
  classList.toggle("revealing", tribute !== undefined);
  if (!tribute) return;
  const figure = tribute.querySelector("[data-total]");
  tick(figure, 0, Number(figure.dataset.total));
  timer = setTimeout(count, POWER_MS, rest);
}

document.addEventListener("regions", () => {
  const wasOver = over;
  over = isOver();
  if (!over || wasOver || !document.body.hasAttribute("ws-connect")) return;
  showWhole();
  count(document.querySelectorAll(".tribute"));
});

document.addEventListener("click", (event) => {
  const wish = event.target.closest("[data-results]")?.dataset.results;
  if (wish === "skip") count([]);
  if (wish === "toggle") classList.toggle("showing-board");
});
