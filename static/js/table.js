// What every game's table does. Modules hear of each push by the "regions" event.
import "./help.js";
import "./keyboard.js";
import "./log.js";
import "./ticks.js";

const players = document.getElementById("players");
players.addEventListener("click", (event) => {
  if (event.target.closest("[data-help]")) return;
  document.getElementById("unfold").setAttribute("aria-expanded", players.classList.toggle("unfolded"));
});
