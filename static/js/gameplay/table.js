// What every game's table does. Modules hear of each push by the "regions" event.
import "./tooltips.js";
import "./keyboard.js";
import "./log.js";
import "./counters.js";

const players = document.getElementById("players");
players.addEventListener("click", (event) => {
  if (event.target.closest("[data-help]")) return;
  document.getElementById("unfold").setAttribute("aria-expanded", players.classList.toggle("unfolded"));
});
