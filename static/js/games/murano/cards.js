// Pointing at a character lights what it counts, and tags each island with its worth. On a phone, a button shows the hand.
import { light, shape } from "./marks.js";

const toggle = document.getElementById("show-cards");
// The board is as wide as a tall phone, and leaves room for the hand under it.
const tallPhone = matchMedia("(max-aspect-ratio: 1/2) and (max-width: 699px)");
let pointed = null;

function worthTag(vp, island) {
  const parts = [shape("rect", { x: -22, y: -11, width: 44, height: 22, rx: 11 }), shape("use", { href: "#star" }), shape("text", { x: -7, y: 5 }, vp)];
  return shape("g", { class: "gain-tag", "data-spot": `island-${island}` }, shape("g", { class: "label" }, ...parts));
}

function draw() {
  if (!pointed?.getClientRects().length) pointed = null;
  const { lights = "", worths = "" } = pointed?.dataset ?? {};
  // The lit island shows its worth on the card, and a tag would hide what is counted there.
  const islands = [...document.querySelectorAll("[data-island]")].map((each) => each.dataset.place);
  const tags = worths.split(" ").flatMap((vp, index) => (vp > 0 && !lights.startsWith(`${islands[index]} `) ? [worthTag(vp, index)] : []));
  light(lights.split(" "));
  document.getElementById("worths").replaceChildren(...tags);
}

function pointAt(event) {
  const card = event.target.closest("[data-lights]");
  if (card === pointed) return;
  pointed = card;
  draw();
}

export function showCards(shown = tallPhone.matches) {
  toggle.setAttribute("aria-expanded", shown);
  document.body.classList.toggle("showing-cards", shown);
}

document.addEventListener("pointerover", pointAt);
document.addEventListener("focusin", pointAt);
document.addEventListener("regions-updated", () => pointed && draw());
toggle?.addEventListener("click", () => showCards(toggle.getAttribute("aria-expanded") === "false"));
if (toggle) {
  showCards();
  tallPhone.addEventListener("change", () => showCards());
  // On any other phone, the move's choices need the room.
  document.addEventListener("move-sent", () => tallPhone.matches || showCards(false));
}
