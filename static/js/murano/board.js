// Picking things on the board.
import { sendMove } from "../moves.js";
import { zoomedInFor, zoomOut } from "./zoom.js";

const board = document.getElementById("board");
let ship = null;

/** The move that a target stands for now: with a ship in hand, a quay means only sailing there. */
export function moveOf(target) {
  if (target.classList.contains("in-reach")) return `sail ${ship.dataset.ship} ${target.id.replace("to-", "")}`;
  return target.dataset.move?.replace("*", document.querySelector('[name="tile"]:checked')?.value);
}

function takeHelm(chosen) {
  ship = chosen;
  const reach = ship?.dataset.reach.split(" ") ?? [];
  board.classList.toggle("by-hand", ship !== null);
  for (const helm of board.querySelectorAll(".helm")) helm.setAttribute("aria-pressed", helm === ship);
  for (const quay of board.querySelectorAll(".voyage")) {
    quay.classList.toggle("in-reach", reach.includes(quay.id.replace("to-", "")));
  }
}

board.addEventListener("click", (event) => {
  const target = event.target.closest('[role="button"]');
  if (zoomedInFor(event, target)) return;
  if (target?.matches(".helm")) return takeHelm(target === ship ? null : target);
  // With a ship in hand, anything out of its reach only puts it down.
  const move = target && (!ship || target.classList.contains("in-reach")) && moveOf(target);
  takeHelm(null);
  if (move && event.detail < 2) sendMove(move);
});

document.addEventListener("keydown", (event) => event.key === "Escape" && takeHelm(null));
document.addEventListener("moving", () => {
  takeHelm(null);
  zoomOut();
});

// A push draws the picker afresh, and must not change which building the next click places.
let picked = null;
document.addEventListener("change", (event) => event.target.name === "tile" && (picked = event.target.value));
document.addEventListener("regions", () => {
  const again = document.querySelector(`[name="tile"][value="${picked}"]`);
  if (again) again.checked = true;
  else picked = null;
});
