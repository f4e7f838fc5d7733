// Trying tiles and gondoliers on the board. The plan lives only in this page; the server works out what it would score.
import { currentSeq } from "../../gameplay/moves.js";
import { exchange } from "../../request.js";
import { showToast } from "../../toast.js";
import { showCards } from "./cards.js";
import { showGhosts } from "./marks.js";

const planner = document.getElementById("planner");
const toggle = document.getElementById("plan");
const piece = () => planner.querySelector(":checked").value;
const isMyTurn = () => document.querySelector("#prompt.mine") !== null;
// The piece that is tried on each place.
const trials = new Map();
let loading = false;
// What the latest answer was about.
let shown = null;
let wasMyTurn = isMyTurn();

const fields = () => ({ piece: piece(), trials: [...trials].map(([place, tried]) => `${tried} ${place}`).join(";") });
const wanted = () => JSON.stringify([currentSeq(), fields()]);

/** Asks until the answer is about the present plan and position, one request at a time. */
async function refresh() {
  if (loading) return;
  loading = true;
  while (!planner.hidden && shown !== wanted()) {
    const asked = wanted();
    const sent = new Map(trials);
    const response = await exchange(planner.dataset.url, fields());
    if (!response) showToast(document.body.dataset.unsent);
    if (!response?.ok) break;
    shown = asked;
    // The answer leaves out a trial whose place has been taken meanwhile.
    const kept = new Set(ghosts().map((ghost) => ghost.at));
    for (const place of sent.keys()) if (!kept.has(place)) trials.delete(place);
    drawGhosts();
  }
  loading = false;
}

const ghosts = () => JSON.parse(document.getElementById("plan-result").dataset.ghosts ?? "[]");
const drawGhosts = () => showGhosts(planner.hidden ? [] : ghosts());

function setPlanning(on) {
  const hadFocus = document.activeElement.closest("#planner, #plan-targets, #plan-hand");
  planner.hidden = !on;
  toggle.setAttribute("aria-pressed", on);
  document.body.classList.toggle("planning", on);
  if (on) showCards(true);
  else showCards();
  drawGhosts();
  if (on) planner.querySelector(":checked").focus({ preventScroll: true });
  else if (hadFocus) toggle.focus({ preventScroll: true });
  refresh();
}

toggle.addEventListener("click", () => setPlanning(planner.hidden));
planner.addEventListener("change", refresh);
document.getElementById("clear-plan").addEventListener("click", () => {
  trials.clear();
  refresh();
});
document.addEventListener("click", (event) => {
  const place = event.target.closest("[data-try]")?.dataset.try;
  if (!place || event.detail > 1) return;
  if (!trials.delete(place)) trials.set(place, piece());
  refresh();
});
document.addEventListener("keydown", (event) => event.key === "Escape" && !planner.hidden && setPlanning(false));
document.addEventListener("move-sent", () => planner.hidden || setPlanning(false));
// The user's turn closes the planner, and so does the end of the game. The plan is kept for the next time.
document.addEventListener("regions-updated", () => {
  const mustClose = (isMyTurn() && !wasMyTurn) || document.getElementById("seat-menu").hidden;
  wasMyTurn = isMyTurn();
  if (!planner.hidden && mustClose) setPlanning(false);
  refresh();
});
