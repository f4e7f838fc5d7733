// The hint button of a game against bots. It also loads the tutorial.
import "./tutorial.js";
import { mark, placeOnBoard } from "./log.js";
import { currentSeq } from "./moves.js";
import { request } from "../request.js";

const button = document.getElementById("ask-hint");
const hint = () => document.getElementById("hint");

function close() {
  hint().hidden = true;
  mark("advised", []);
}

button.addEventListener("click", async () => {
  if (button.getAttribute("aria-busy") === "true") return;
  button.setAttribute("aria-busy", true);
  if ((await request(button.dataset.url, {})) && !hint().hidden) hint().querySelector("button").focus({ preventScroll: true });
  button.setAttribute("aria-busy", false);
});

document.addEventListener("regions-updated", () => {
  if (hint().hidden || Number(hint().dataset.seq) !== currentSeq()) return close();
  mark("advised", [...hint().querySelectorAll("[data-at]")].map((step) => placeOnBoard(step.dataset.at)));
});
document.addEventListener("click", (event) => event.target.closest("[data-close-hint]") && close());
document.addEventListener("keydown", (event) => event.key === "Escape" && close());
