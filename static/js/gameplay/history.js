// The history page: stepping through a game. The URL always names the move that is shown.
import { request } from "../request.js";

const AUTOPLAY_MS = 700;
const { base, eyes, turns } = document.getElementById("scrubber").dataset;
const slider = document.getElementById("scrub");
const autoplay = document.getElementById("autoplay");
const shown = () => Number(document.getElementById("step").dataset.move);
let loading = false;
let playing = null;
let urlTimer;

function updateUrls() {
  const path = `${base}/${shown()}`;
  // The shared link omits `eyes`, so that each user sees the game from their own seat.
  document.getElementById("move-link").value = new URL(path, document.querySelector('[property="og:url"]').content);
  for (const link of document.querySelectorAll(".viewpoint-links a")) link.pathname = path;
  for (const link of document.querySelectorAll("#report-move")) link.search = `?move=${shown()}`;
  for (const link of document.querySelectorAll("a[hreflang]")) link.search = new URLSearchParams({ then: path + eyes });
  // Debounced, because browsers limit how often the URL may change.
  clearTimeout(urlTimer);
  urlTimer = setTimeout(() => history.replaceState(null, "", path + eyes), 150);
}

/** Follows the slider, skipping the moves that it passes while one is loading. */
async function loadSelectedMove() {
  if (loading) return;
  loading = true;
  while (shown() !== slider.valueAsNumber) {
    const query = new URLSearchParams(eyes);
    query.set("shown", shown());
    if (!(await request(`${base}/${slider.value}?${query}`))) slider.value = shown();
  }
  loading = false;
  updateUrls();
}

function step(by) {
  slider.valueAsNumber += by;
  loadSelectedMove();
}

export function showMove(move) {
  step(move - slider.valueAsNumber);
}

function play(on) {
  clearInterval(playing);
  autoplay.setAttribute("aria-pressed", on);
  playing = on ? setInterval(() => (slider.value === slider.max ? play(false) : step(1)), AUTOPLAY_MS) : null;
  if (on && slider.value === slider.max) step(-slider.max);
}

slider.addEventListener("input", loadSelectedMove);
autoplay.addEventListener("click", () => play(playing === null));
for (const button of document.querySelectorAll("[data-by]")) {
  button.addEventListener("click", () => step(Number(button.dataset.by)));
}
// The last move of each turn, the latest first.
const turnEnds = turns.split(" ").map(Number);
for (const button of document.querySelectorAll("[data-turn]")) {
  button.addEventListener("click", () => {
    const now = slider.valueAsNumber;
    const end = button.dataset.turn > 0 ? turnEnds.findLast((move) => move > now) : turnEnds.find((move) => move < now);
    step((end ?? now) - now);
  });
}
document.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (by && event.target !== slider && !event.altKey && !event.metaKey) step(by);
});
updateUrls();
