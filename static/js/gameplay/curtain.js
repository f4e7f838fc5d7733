// A shared device. Lifting or lowering the curtain loads the page anew, so nothing of one seat is left for the next.
import { guardNextPage } from "../click_guard.js";
import { request } from "../request.js";

// A plain post would add an entry to the browser's history for every turn.
document.addEventListener("submit", (event) => {
  if (!event.target.matches("[data-curtain]")) return;
  event.preventDefault();
  guardNextPage();
  request(event.target.action, event.submitter?.name ? { seat: event.submitter.value } : {});
});

// A double click on "End turn" must not lift the next player's curtain.
document.addEventListener("move-sent", guardNextPage);
document.addEventListener("reloading", () => document.body.classList.add("leaving"));
// A browser may keep a page that was left, and show it again for Back.
addEventListener("pagehide", () => document.body.classList.add("leaving"));
addEventListener("pageshow", (event) => event.persisted && location.reload());

// Not the button: an Enter that is still held from the last move would lift the curtain.
document.querySelector("#curtain:not([hidden]), #prompt").focus({ preventScroll: true });
