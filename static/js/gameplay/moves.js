// Sending a move: over the socket, or as a form post while that is down. Nothing waits in a queue.
import { send } from "../connection.js";
import { clearNotice, showNotice } from "../toast.js";
import { request } from "../request.js";

const form = document.getElementById("move-form");
// The order that went over the socket or as a post, and has had no answer yet.
let awaited = null;
let latest = null;

export function currentSeq() {
  return Number(document.getElementById("page-seq").value);
}

export function sendMove(move) {
  // A second click before the answer would only be refused as stale.
  if (awaited) return;
  awaited = { order: { seq: currentSeq(), move }, posted: false };
  latest = move;
  clearNotice();
  document.dispatchEvent(new Event("moving"));
  if (!send(awaited.order)) post();
}

async function post() {
  const sent = awaited;
  sent.posted = true;
  await request(form.action, sent.order);
  if (awaited === sent) awaited = null;
}

document.addEventListener("regions", () => {
  if (awaited && awaited.order.seq !== currentSeq()) awaited = null;
});
document.addEventListener("htmx:wsAfterMessage", (event) => {
  if (event.detail.message.includes('id="toast"')) awaited = null;
});
// The socket died with the move. Its `seq` makes it safe to send again.
document.addEventListener("disconnected", () => awaited && !awaited.posted && post());

document.addEventListener("click", (event) => {
  const why = event.target.closest("[data-why]")?.dataset.why;
  const button = event.target.closest('button[form="move-form"]');
  if (button) event.preventDefault();
  if (why) showNotice(why);
  // The second half of a double click may land on whatever the first half brought up.
  else if (button && (event.detail < 2 || (button.hasAttribute("data-repeat") && button.value === latest))) sendMove(button.value);
});
