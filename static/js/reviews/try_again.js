// Trying a decision again. The server keeps nothing, so each move is posted with those that were tried before it.
import "../gameplay/moves.js";

const form = document.getElementById("move-form");
const seq = document.getElementById("page-seq");
const path = form.action;
let known = "";

document.addEventListener("regions-updated", () => {
  const tried = document.getElementById("tried").value;
  if (tried === known) return;
  known = tried;
  form.action = `${path}?${new URLSearchParams({ tried })}`;
  // The table's scripts tell by this number that a move was played.
  seq.value = Number(seq.value) + 1;
});
