// After an update, ships glide along the lane and new pieces drop in.
import { routeOf } from "./arrangement.js";

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const pieces = () => [...document.querySelectorAll(":is(.land, #gondoliers) > g")];
const ships = () => [...document.querySelectorAll("#ships > use")];
const quayOf = (ship) => Number(ship.dataset.spot.replace("berth-", ""));
let seen = new Set(pieces().map((piece) => piece.id));
let quays = ships().map(quayOf);

function glide(ship, from) {
  const [ahead, astern] = [routeOf(from, quayOf(ship)), routeOf(quayOf(ship), from).reverse()];
  // The shorter way is astern when a move is undone.
  const route = astern.length < ahead.length ? astern : ahead;
  const duration = Math.min(350 + 120 * route.length, 1100);
  ship.animate({ transform: route.map(String) }, { duration, easing: "ease-in-out" });
}

function drop(piece) {
  for (const part of piece.querySelectorAll("use")) {
    part.animate([{ opacity: 0, transform: "translateY(-16px) scale(1.7)", offset: 0 }], { duration: 380, easing: "ease-out" });
  }
}

document.addEventListener("regions-updated", () => {
  if (!reducedMotion.matches) {
    ships().forEach((ship, index) => quayOf(ship) !== quays[index] && glide(ship, quays[index]));
    pieces().filter((piece) => !seen.has(piece.id)).forEach(drop);
  }
  seen = new Set(pieces().map((piece) => piece.id));
  quays = ships().map(quayOf);
});
