// Starts and stops the balance check, and follows its progress.
import { exchange, request } from "../../request.js";
import { state } from "./saving.js";

const POLL_MS = 1000;
const form = document.getElementById("check-balance");
const url = form.getAttribute("action");
let timer;

function follow() {
  clearTimeout(timer);
  if (!document.querySelector("#balance-check[data-running]")) return;
  timer = setTimeout(async () => {
    const response = document.hidden ? null : await exchange(url);
    if (response?.status !== 404) follow();
  }, POLL_MS);
}

export function startBalance() {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    await request(url, { version: state.version, seats: form.elements.seats.value, games: form.elements.games.value });
    follow();
  });
  document.getElementById("panel-balance").addEventListener("click", async ({ target }) => {
    if (target.id === "stop-check" && (await request(`${url}/stop`, {}))) form.querySelector("button").focus();
  });
  document.addEventListener("draft-saved", () => {
    const note = document.getElementById("balance-outdated");
    if (note) note.hidden = note.dataset.digest === state.digest;
  });
  follow();
}
