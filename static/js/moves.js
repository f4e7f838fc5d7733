// Sending a move: over the socket, or as a form post while that is down. Nothing is ever queued.
import { send } from "./connection.js";
import { clearNotice, showNotice } from "./notice.js";
import { request } from "./request.js";

const LONGEST_WAIT_MS = 4000;
const form = document.getElementById("order");
let awaited = null;

export function currentSeq() {
  return Number(document.getElementById("pulse").value);
}

export function sendMove(move) {
  // A second click before the answer would only be refused as stale.
  if (awaited?.seq === currentSeq() && performance.now() < awaited.until) return;
  awaited = { seq: currentSeq(), until: performance.now() + LONGEST_WAIT_MS };
  clearNotice();
  document.dispatchEvent(new Event("moving"));
  const order = { seq: awaited.seq, move };
  if (!send(order)) request(form.action, order).then(() => (awaited = null));
}

document.addEventListener("regions", () => {
  if (document.getElementById("notice").firstChild) awaited = null;
});

document.addEventListener("click", (event) => {
  const why = event.target.closest("[data-why]")?.dataset.why;
  const button = event.target.closest('button[form="order"]');
  if (button) event.preventDefault();
  if (why) showNotice(why);
  // The second half of a double click may land on whatever the first half brought up.
  else if (button && event.detail < 2) sendMove(button.value);
});
