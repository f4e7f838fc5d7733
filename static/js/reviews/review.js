// Ties the review's chart and turns to the history's board. A game's advice.js draws the better move.
import { showMove } from "../gameplay/history.js";
import { mark, placeOnBoard } from "../gameplay/log.js";

// A click this near to a key turn's dot means that turn.
const SNAP_PIXELS = 12;
const chart = document.getElementById("chance-chart");
const panel = document.getElementById("review");
const playOn = document.getElementById("play-on");
const last = Number(document.getElementById("scrub").max);
// Each row is a move, and each seat's chance from that move on.
const chances = JSON.parse(chart.dataset.chances);
const percent = new Intl.NumberFormat(document.documentElement.lang, { style: "percent" });
const card = () => document.getElementById("review-turn");
const shown = () => Number(card().dataset.move);
// The move at which the user has asked for the answer.
let answerAt = location.hash === "#answer" ? shown() : null;

function drawAnswer() {
  const answer = card().querySelector(".answer[open]");
  mark("advised", [...(answer?.querySelectorAll("[data-at]") ?? [])].map((step) => placeOnBoard(step.dataset.at)));
  document.dispatchEvent(new CustomEvent("advice", { detail: JSON.parse(answer?.dataset.marks ?? "{}") }));
}

function update() {
  const move = shown();
  for (const x of ["x1", "x2"]) document.getElementById("chart-cursor").setAttribute(x, `${(100 * move) / (last || 1)}%`);
  const [, now] = chances.findLast(([from]) => from <= move) ?? [];
  for (const label of document.querySelectorAll("[data-chance-of]")) label.textContent = now ? percent.format(now[label.dataset.chanceOf]) : "";
  for (const link of panel.querySelectorAll(".key-turn")) link.setAttribute("aria-current", Number(link.dataset.move) === move);
  playOn.elements.move.value = move;
  playOn.querySelector("button").disabled = !("canPlayOn" in card().dataset);
  if (answerAt !== move) answerAt = null;
  const answer = card().querySelector(".answer");
  if (answer) answer.open = answerAt !== null;
  drawAnswer();
}

panel.addEventListener("toggle", ({ target }) => {
  if (!target.matches(".answer") || !target.isConnected) return;
  answerAt = target.open ? Number(target.dataset.move) : null;
  if (target.open) target.scrollIntoView({ block: "nearest" });
  // The better move may begin later in the turn than the board is.
  if (target.open && answerAt !== shown()) showMove(answerAt);
  else drawAnswer();
}, { capture: true });

function seek(event, snaps) {
  const distance = (dot) => {
    const box = dot.getBoundingClientRect();
    return Math.hypot(box.x + box.width / 2 - event.clientX, box.y + box.height / 2 - event.clientY);
  };
  const [nearest] = [...chart.querySelectorAll("circle")].sort((one, other) => distance(one) - distance(other));
  const frame = chart.getBoundingClientRect();
  const pointed = (last * (event.clientX - frame.x)) / frame.width;
  const [turn] = chances.map(([from]) => from).sort((one, other) => Math.abs(one - pointed) - Math.abs(other - pointed));
  showMove(snaps && nearest && distance(nearest) <= SNAP_PIXELS ? Number(nearest.dataset.move) : (turn ?? 0));
  panel.scrollTop = 0;
}

chart.addEventListener("pointerdown", (event) => seek(event, true));
chart.addEventListener("pointermove", (event) => event.buttons && Math.abs(event.movementX) > 0 && seek(event, false));
document.addEventListener("regions-updated", update);
// The game's scripts come later in the page, and must be listening.
document.addEventListener("DOMContentLoaded", update);
