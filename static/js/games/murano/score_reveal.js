// Animates the final scoring when a game ends live: each character turns over at its gondolier, and its points are added.
import { animateCounter } from "../../gameplay/counters.js";
import { light } from "./marks.js";
import { zoomOut } from "./zoom.js";

// The cards share this time. A few cards need less, and very many need more to be seen at all.
const CEREMONY_MS = 10000;
const [MIN_CHARACTER_MS, MAX_CHARACTER_MS] = [500, 2500];
const SPARE_GONDOLIER_SHARE = 0.3;
const { classList } = document.body;
const scoreSheet = () => document.querySelector(".score-sheet");
const points = (seat) => document.querySelector(`#purse-${seat} .vp`);
let over = scoreSheet() !== null;
let timer;
let characterMs;
const shareOf = (card) => ("spare" in card.dataset ? SPARE_GONDOLIER_SHARE : 1);
const columns = () => scoreSheet().querySelectorAll("[data-in-play]");

function placeBeside(card, gondolier) {
  const frame = document.getElementById("lagoon").getBoundingClientRect();
  const box = gondolier.getBoundingClientRect();
  const within = (start, size, room) => `${Math.max(4, Math.min(start, room - size - 4))}px`;
  card.style.left = within(box.x + box.width / 2 - frame.x - card.offsetWidth / 2, card.offsetWidth, frame.width);
  const above = box.top - frame.y - card.offsetHeight - 6;
  card.style.top = within(above > 4 ? above : box.bottom - frame.y + 6, card.offsetHeight, frame.height);
}

function hideCards() {
  for (const card of document.querySelectorAll(".reveal")) card.hidden = true;
  for (const marked of document.querySelectorAll(".pointed")) marked.classList.remove("pointed");
  light([]);
}

function reveal(cards, totals) {
  hideCards();
  const [card, ...rest] = cards;
  if (!card) return finish();
  const { at, seat, vp, lights } = card.dataset;
  const gondolier = document.getElementById(at);
  card.hidden = false;
  gondolier.classList.add("pointed");
  light(lights.split(" "));
  placeBeside(card, gondolier);
  animateCounter(points(seat), totals[seat], (totals[seat] += Number(vp)));
  timer = setTimeout(reveal, shareOf(card) * characterMs, rest, totals);
}

function finish() {
  clearTimeout(timer);
  hideCards();
  classList.remove("revealing");
  for (const column of columns()) {
    const counter = points(column.dataset.seat);
    animateCounter(counter, Number(counter.dataset.counter), Number(counter.dataset.counter));
  }
}

function begin() {
  zoomOut();
  classList.add("revealing");
  const totals = {};
  for (const column of columns()) {
    const { seat, inPlay } = column.dataset;
    totals[seat] = Number(inPlay);
    animateCounter(points(seat), totals[seat], totals[seat]);
  }
  const cards = [...document.querySelectorAll(".reveal")];
  const shares = cards.reduce((sum, card) => sum + shareOf(card), 0);
  characterMs = Math.max(MIN_CHARACTER_MS, Math.min(CEREMONY_MS / shares, MAX_CHARACTER_MS));
  reveal(cards, totals);
}

document.addEventListener("regions-updated", () => {
  const wasOver = over;
  over = scoreSheet() !== null;
  if (over && !wasOver && document.body.hasAttribute("ws-connect")) begin();
});

document.addEventListener("click", (event) => {
  const action = event.target.closest("[data-results]")?.dataset.results;
  if (action === "skip") finish();
  if (action === "toggle") classList.toggle("showing-board");
});
