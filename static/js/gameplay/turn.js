// On the user's turn: changes the tab's title and icon and, if chosen, plays a sound and ends a turn with no other move.
import { currentSeq, sendMove } from "./moves.js";
import { loadStored, store } from "../storage.js";

// The check boxes in the table's menu are kept in localStorage.
function preference(name) {
  return document.querySelector(`[data-preference="${name}"]`);
}

for (const box of document.querySelectorAll("[data-preference]")) {
  box.checked = loadStored(box.dataset.preference) ?? box.defaultChecked;
  box.addEventListener("change", () => store(box.dataset.preference, box.checked));
}

let audio;

/** WebKit starts audio only during a gesture, and suspends it again when the tab has been hidden. */
function unlockAudio() {
  if (!preference("sound")?.checked) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume();
}

/** Two quiet tones, synthesized so that there is no file to load. */
function playTurnSound() {
  [880, 1320].forEach((pitch, index) => {
    const start = audio.currentTime + index * 0.14;
    const tone = new OscillatorNode(audio, { frequency: pitch });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.07, start);
    volume.gain.exponentialRampToValueAtTime(0.0001, start + 0.9);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.9);
  });
}

const icon = document.querySelector('link[rel="icon"]');
const original = { title: document.title, icon: icon.href };
let wasMine = null;
let endedAt = null;

function update() {
  const mine = document.querySelector("#prompt.mine, #curtain.mine") !== null;
  if (mine !== wasMine) {
    document.title = mine ? `● ${document.body.dataset.yourTurn} · ${original.title}` : original.title;
    icon.href = mine ? icon.dataset.turn : original.icon;
    if (mine && wasMine === false && preference("sound")?.checked && audio?.state === "running") playTurnSound();
    wasMine = mine;
  }
  const only = document.querySelector("#prompt [data-only]");
  if (only && preference("auto-end").checked && endedAt !== currentSeq()) {
    endedAt = currentSeq();
    sendMove(only.value);
  }
}

for (const gesture of ["click", "keydown"]) document.addEventListener(gesture, unlockAudio, { capture: true });
preference("sound")?.addEventListener("change", (event) => {
  unlockAudio();
  if (event.target.checked) playTurnSound();
});
document.addEventListener("regions-updated", update);
update();
