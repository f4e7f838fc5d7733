// Picking things on the board.
import { sendMove } from "../../gameplay/moves.js";
import { showNotice } from "../../toast.js";
import { zoomedInFor } from "./zoom.js";

const board = document.getElementById("board");
const note = document.getElementById("at-helm");
let ship = null;
let warned = null;

/** The move that a target stands for now: with a ship in hand, a quay means only sailing there. */
export function moveOf(target) {
  if (target.classList.contains("in-reach")) return `sail ${ship.dataset.ship} ${target.id.replace("to-", "")}`;
  return target.dataset.move?.replace("*", document.querySelector('[name="tile"]:checked')?.value);
}

function takeHelm(chosen) {
  ship = chosen;
  const reach = ship?.dataset.reach.split(" ") ?? [];
  board.classList.toggle("by-hand", ship !== null);
  note.hidden = ship === null;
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
  const futile = move && !ship && target.classList.contains("idle") && target !== warned;
  takeHelm(null);
  warned = futile ? target : null;
  if (futile) showNotice(`${target.dataset.note} ${board.dataset.again}`);
  else if (move && (event.detail < 2 || target.classList.contains("idle"))) sendMove(move);
});
note.querySelector("button").addEventListener("click", () => takeHelm(null));

document.addEventListener("keydown", (event) => event.key === "Escape" && takeHelm(null));
document.addEventListener("moving", () => takeHelm(null));

// A push draws the picker afresh, and must not change which building the next click places.
let picked = null;
document.addEventListener("change", (event) => event.target.name === "tile" && (picked = event.target.value));
document.addEventListener("regions", () => {
  const again = document.querySelector(`[name="tile"][value="${picked}"]`);
  if (again) again.checked = true;
  else picked = null;
});

// On a phone the cards on offer cover the board that they are about.
document.addEventListener("click", (event) => event.target.closest("[data-peek]") && document.body.classList.toggle("peeking"));
document.addEventListener("moving", () => document.body.classList.remove("peeking"));
