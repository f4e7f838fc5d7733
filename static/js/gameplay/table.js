// The entry script of every game's table. Modules listen to "regions-updated" for each update from the server.
import "./tooltips.js";
import "./keyboard.js";
import "./log.js";
import "./counters.js";

const players = document.getElementById("players");
players.addEventListener("click", (event) => {
  if (event.target.closest("[data-help]")) return;
  document.getElementById("expand").setAttribute("aria-expanded", players.classList.toggle("expanded"));
});
