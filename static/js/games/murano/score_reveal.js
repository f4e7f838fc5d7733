// The end, for those who see it happen: each character turns over at its gondolier, and its points are added.
import { tick } from "../../gameplay/counters.js";
import { zoomOut } from "./zoom.js";

const CHARACTER_MS = 2000;
const SPARE_GONDOLIER_MS = 700;
const { classList } = document.body;
const sheet = () => document.querySelector(".score-sheet");
const points = (seat) => document.querySelector(`#purse-${seat} .vp`);
let over = sheet() !== null;
let timer;

function placeBeside(card, gondolier) {
  const frame = document.getElementById("lagoon").getBoundingClientRect();
  const box = gondolier.getBoundingClientRect();
  const within = (start, size, room) => `${Math.max(4, Math.min(start, room - size - 4))}px`;
  card.style.left = within(box.x + box.width / 2 - frame.x - card.offsetWidth / 2, card.offsetWidth, frame.width);
  const above = box.top - frame.y - card.offsetHeight - 6;
  card.style.top = within(above > 4 ? above : box.bottom - frame.y + 6, card.offsetHeight, frame.height);
}

function putAway() {
  for (const card of document.querySelectorAll(".reveal")) card.hidden = true;
  for (const marked of document.querySelectorAll(".pointed")) marked.classList.remove("pointed");
}

function reveal(cards, totals) {
  putAway();
  const [card, ...rest] = cards;
  if (!card) return finish();
  const { at, seat, vp, spare } = card.dataset;
  const gondolier = document.getElementById(at);
  card.hidden = false;
  gondolier.classList.add("pointed");
  placeBeside(card, gondolier);
  tick(points(seat), totals[seat], (totals[seat] += Number(vp)));
  timer = setTimeout(reveal, spare === undefined ? CHARACTER_MS : SPARE_GONDOLIER_MS, rest, totals);
}

function finish() {
  clearTimeout(timer);
  putAway();
  classList.remove("revealing");
  for (const row of sheet().querySelectorAll("tbody tr")) {
    const figure = points(row.dataset.seat);
    tick(figure, Number(figure.dataset.tick), Number(figure.dataset.tick));
  }
}

function begin() {
  zoomOut();
  classList.add("revealing");
  const totals = {};
  for (const row of sheet().querySelectorAll("tbody tr")) {
    const { seat } = row.dataset;
    totals[seat] = Number(row.querySelector(".in-play").textContent);
    tick(points(seat), totals[seat], totals[seat]);
  }
  reveal([...document.querySelectorAll(".reveal")], totals);
}

document.addEventListener("regions", () => {
  const wasOver = over;
  over = sheet() !== null;
  if (over && !wasOver && document.body.hasAttribute("ws-connect")) begin();
});

document.addEventListener("click", (event) => {
  const wish = event.target.closest("[data-results]")?.dataset.results;
  if (wish === "skip") finish();
  if (wish === "toggle") classList.toggle("showing-board");
});
