// Ends a phase in which nothing more can be done, unless the player has turned that off. Ending cannot be undone, so
// it waits a moment, in which Undo still takes back a slip.
import { currentSeq, sendMove } from "../../gameplay/moves.js";
import { loadStored } from "../../storage.js";

const GRACE_MS = 2000;
const box = document.querySelector('[data-preference="auto-end-phase"]');
const endButton = () => document.querySelector("#prompt [data-ends-phase]");
let timer = null;
// The `seq` of the latest countdown. A refused move is not sent again.
let countedAt = null;

function stop() {
  clearTimeout(timer);
  timer = null;
  document.body.classList.remove("ending");
}

function endNow() {
  if (timer === null) return;
  stop();
  sendMove(endButton().value);
}

function update(wanted) {
  if (!wanted || !endButton()) return stop();
  if (countedAt === currentSeq()) return;
  stop();
  countedAt = currentSeq();
  timer = setTimeout(endNow, GRACE_MS);
  document.body.classList.add("ending");
}

if (box) {
  document.body.style.setProperty("--grace", `${GRACE_MS}ms`);
  box.addEventListener("change", () => {
    countedAt = null;
    update(box.checked);
  });
  document.addEventListener("regions-updated", () => update(box.checked));
  document.addEventListener("move-sent", stop);
  // A player who leaves at once must not keep the others waiting.
  document.addEventListener("visibilitychange", () => document.hidden && endNow());
  window.addEventListener("beforeunload", endNow);
  // The box may not have its stored value yet.
  update(loadStored(box.dataset.preference) ?? box.defaultChecked);
}
