// When it is the reader's turn: the tab says so, a sound may too, and a turn with nothing left can end by itself.
import { currentSeq, sendMove } from "./moves.js";
import { preference } from "./preferences.js";
import { chime } from "./sound.js";

const icon = document.querySelector('link[rel="icon"]');
const calm = { title: document.title, icon: icon.href };
let wasMine = null;
let endedAt = null;

function update() {
  const mine = document.querySelector("#prompt.mine") !== null;
  if (mine !== wasMine) {
    document.title = mine ? `● ${document.body.dataset.yourTurn} · ${calm.title}` : calm.title;
    icon.href = mine ? icon.dataset.turn : calm.icon;
    if (mine && wasMine === false && preference("sound").checked) chime();
    wasMine = mine;
  }
  const only = document.querySelector("#prompt [data-only]");
  if (only && preference("auto-end").checked && endedAt !== currentSeq()) {
    endedAt = currentSeq();
    sendMove(only.value);
  }
}

preference("sound")?.addEventListener("change", (event) => event.target.checked && chime());
document.addEventListener("regions", update);
update();
