// Animates the final scoring when a game ends live: each character turns over at its gondolier, and its points are added.
import { animateCounter } from "../../gameplay/counters.js";
import { zoomOut } from "./zoom.js";

const CHARACTER_MS = 2000;
const SPARE_GONDOLIER_MS = 700;
const { classList } = document.body;
const scoreSheet = () => document.querySelector(".score-sheet");
const points = (seat) => document.querySelector(`#purse-${seat} .vp`);
let over = scoreSheet() !== null;
let timer;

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
}

function reveal(cards, totals) {
  hideCards();
  const [card, ...rest] = cards;
  if (!card) return finish();
  const { at, seat, vp, spare } = card.dataset;
  const gondolier = document.getElementById(at);
  card.hidden = false;
  gondolier.classList.add("pointed");
  placeBeside(card, gondolier);
  animateCounter(points(seat), totals[seat], (totals[seat] += Number(vp)));
  timer = setTimeout(reveal, spare === undefined ? CHARACTER_MS : SPARE_GONDOLIER_MS, rest, totals);
}

function finish() {
  clearTimeout(timer);
  hideCards();
  classList.remove("revealing");
  for (const row of scoreSheet().querySelectorAll("tbody tr")) {
    const counter = points(row.dataset.seat);
    animateCounter(counter, Number(counter.dataset.counter), Number(counter.dataset.counter));
  }
}

function begin() {
  zoomOut();
  classList.add("revealing");
  const totals = {};
  for (const row of scoreSheet().querySelectorAll("tbody tr")) {
    const { seat } = row.dataset;
    totals[seat] = Number(row.querySelector(".in-play").textContent);
    animateCounter(points(seat), totals[seat], totals[seat]);
  }
  reveal([...document.querySelectorAll(".reveal")], totals);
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
