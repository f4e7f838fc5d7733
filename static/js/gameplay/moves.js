// Sends a move over the socket, or as a POST while the socket is down. One move is on its way at a time, and is sent
// again until the server answers: its `seq` makes that safe.
import { guardAfterAnswer, shieldLatestClick, signatureOf } from "../click_guard.js";
import { send } from "../connection.js";
import { clearToast, showToast } from "../toast.js";
import { exchange } from "../request.js";

const RETRY_MS = 2000;
const MOVE_BUTTON = 'button[form="move-form"]';
const form = document.getElementById("move-form");
// The move that has been sent and not yet answered.
let pending = null;
// The signature of the `data-repeat` button that sent the latest move, and how many more presses of it are waiting.
let repeat = null;
// The `seq` at which the user was shown a button's `data-confirm` question.
let askedAt = null;

export function currentSeq() {
  return Number(document.getElementById("page-seq").value);
}

export function sendMove(move) {
  // Another move before the answer would only be refused as stale.
  if (pending) return;
  pending = { fields: { seq: currentSeq(), move }, posted: false };
  repeat = null;
  clearToast();
  document.dispatchEvent(new Event("move-sent"));
  if (!send(pending.fields)) post();
}

async function post() {
  const sent = pending;
  sent.posted = true;
  while (pending === sent && !(await exchange(form.action, sent.fields))) {
    if (pending !== sent) return;
    // The move may be in a buffer on the way, and cannot be called back. So promise to deliver it.
    showToast(form.dataset.unanswered);
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
  if (pending === sent) settle();
}

function settle() {
  const played = pending.fields.seq !== currentSeq();
  pending = null;
  if (document.getElementById("toast").textContent === form.dataset.unanswered) clearToast();
  if (!played) return void (repeat = null);
  guardAfterAnswer();
  pressWaiting();
}

function pressWaiting() {
  if (pending || !repeat?.waiting) return;
  const { signature, waiting } = repeat;
  const buttons = [...document.querySelectorAll(`${MOVE_BUTTON}[data-repeat]:not([data-refusal])`)];
  const button = buttons.find((each) => signatureOf(each) === signature);
  repeat = null;
  if (!button) return;
  sendMove(button.value);
  repeat = { signature, waiting: waiting - 1 };
}

function pressAgain() {
  if (!repeat) return;
  repeat.waiting++;
  pressWaiting();
}

function press(button, isDoubleClick) {
  const signature = button.hasAttribute("data-repeat") ? signatureOf(button) : null;
  if (signature && signature === repeat?.signature) {
    if (pending) return pressAgain();
  } else if (pending || isDoubleClick) return;
  if (button.dataset.confirm && askedAt !== currentSeq()) {
    askedAt = currentSeq();
    repeat = null;
    showToast(button.dataset.confirm);
    return shieldLatestClick();
  }
  sendMove(button.value);
  if (signature) repeat = { signature, waiting: 0 };
}

document.addEventListener("regions-updated", () => pending && pending.fields.seq !== currentSeq() && settle());
document.addEventListener("htmx:wsAfterMessage", (event) => pending && event.detail.message.includes('id="toast"') && settle());
document.addEventListener("disconnected", () => pending && !pending.posted && post());
// The button may have moved, as Undo does when the prompt changes. The click was meant for it all the same.
document.addEventListener("click-blocked", pressAgain);

document.addEventListener("click", (event) => {
  const refusal = event.target.closest("[data-refusal]")?.dataset.refusal;
  const button = event.target.closest(MOVE_BUTTON);
  if (button) event.preventDefault();
  if (refusal) showToast(refusal);
  else if (button) press(button, event.detail > 1);
});
