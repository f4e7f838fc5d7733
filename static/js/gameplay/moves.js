// Sends a move over the socket, or as a POST while the socket is down. Moves are never queued.
import { send } from "../connection.js";
import { clearToast, showToast } from "../toast.js";
import { request } from "../request.js";

const form = document.getElementById("move-form");
// The move that has been sent and not yet answered.
let pending = null;
let lastMove = null;

export function currentSeq() {
  return Number(document.getElementById("page-seq").value);
}

export function sendMove(move) {
  // A second click before the answer would only be refused as stale.
  if (pending) return;
  pending = { fields: { seq: currentSeq(), move }, posted: false };
  lastMove = move;
  clearToast();
  document.dispatchEvent(new Event("move-sent"));
  if (!send(pending.fields)) post();
}

async function post() {
  const sent = pending;
  sent.posted = true;
  await request(form.action, sent.fields);
  if (pending === sent) pending = null;
}

document.addEventListener("regions-updated", () => {
  if (pending && pending.fields.seq !== currentSeq()) pending = null;
});
document.addEventListener("htmx:wsAfterMessage", (event) => {
  if (event.detail.message.includes('id="toast"')) pending = null;
});
// The socket closed before the move was answered. The move's `seq` makes it safe to send again.
document.addEventListener("disconnected", () => pending && !pending.posted && post());

document.addEventListener("click", (event) => {
  const refusal = event.target.closest("[data-refusal]")?.dataset.refusal;
  const button = event.target.closest('button[form="move-form"]');
  if (button) event.preventDefault();
  if (refusal) showToast(refusal);
  // Ignore the second click of a double click: it may hit a button that the first click brought up.
  else if (button && (event.detail < 2 || (button.hasAttribute("data-repeat") && button.value === lastMove))) sendMove(button.value);
});
