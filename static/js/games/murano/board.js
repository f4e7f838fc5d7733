// Turns clicks on the board into moves, and lets other scripts draw on it:
//
//   light(["donato-b2", "pietro", "donato-white", "quay-3"]) lights sites, islands, moorings and quays.
//   showGhosts([{ at: "donato-a1", tile: "shop-red", seat: 0 }, { at: "donato-white", seat: 0 }]) shows faint tiles
//   and gondoliers. A tile's seat is optional.
//
// Each call replaces the one before, so an empty list clears the board. Both outlast updates and ignore the pointer.
import { sendMove } from "../../gameplay/moves.js";
import { showToast } from "../../toast.js";
import "./arrangement.js";
import { zoomInIfNeeded } from "./zoom.js";

export { light, showGhosts } from "./marks.js";

const board = document.getElementById("board");
const note = document.getElementById("ship-selected");
let ship = null;
let warned = null;

/** The move for a target. While a ship is selected, a quay only means sailing there. */
export function moveOf(target) {
  if (target.classList.contains("in-reach")) return `sail ${ship.dataset.ship} ${target.id.replace("to-", "")}`;
  return target.dataset.move?.replace("*", document.querySelector('[name="tile"]:checked')?.value);
}

function selectShip(chosen) {
  ship = chosen;
  const reach = ship?.dataset.reach.split(" ") ?? [];
  board.classList.toggle("ship-selected", ship !== null);
  note.hidden = ship === null;
  for (const helm of board.querySelectorAll(".helm")) helm.setAttribute("aria-pressed", helm === ship);
  for (const quay of board.querySelectorAll(".voyage")) {
    quay.classList.toggle("in-reach", reach.includes(quay.id.replace("to-", "")));
  }
}

board.addEventListener("click", (event) => {
  const target = event.target.closest('[role="button"]');
  if (zoomInIfNeeded(event, target)) return;
  if (target?.matches(".helm")) return selectShip(target === ship ? null : target);
  // While a ship is selected, a click out of its reach only deselects it.
  const move = target && (!ship || target.classList.contains("in-reach")) && moveOf(target);
  const noEffect = move && !ship && target.classList.contains("idle") && target !== warned;
  selectShip(null);
  warned = noEffect ? target : null;
  if (noEffect) showToast(`${target.dataset.note} ${board.dataset.again}`);
  else if (move && (event.detail < 2 || target.classList.contains("idle"))) sendMove(move);
});
note.querySelector("button").addEventListener("click", () => selectShip(null));

document.addEventListener("keydown", (event) => event.key === "Escape" && selectShip(null));
document.addEventListener("move-sent", () => selectShip(null));

// An update re-renders the tile picker. Restore the selection, so that the next click places the same building.
let picked = null;
document.addEventListener("change", (event) => event.target.name === "tile" && (picked = event.target.value));
document.addEventListener("regions-updated", () => {
  const again = document.querySelector(`[name="tile"][value="${picked}"]`);
  if (again) again.checked = true;
  else picked = null;
});
