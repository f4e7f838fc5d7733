// The game log: highlights the places on the board that its lines name, and announces others' moves to screen readers.

const log = document.getElementById("log");
const mySeat = document.body.dataset.seat;
const seqShown = () => document.getElementById("page-seq")?.value;
const seqOnLoad = seqShown();

export function placeOnBoard(name) {
  return document.getElementById(name)?.closest(".board g") ?? document.querySelector(`.board [data-place="${name}"]`);
}

export function mark(className, elements) {
  for (const old of document.querySelectorAll(`.${className}`)) {
    if (!elements.includes(old)) old.classList.remove(className);
  }
  for (const element of elements) element?.classList.add(className);
}

/** On a phone the log is off screen, so the latest opponent's turn is repeated above the prompt. */
function showLastTurn(turn) {
  const lines = [...(turn?.querySelectorAll("p") ?? [])];
  const majorLines = lines.filter((line) => !line.hasAttribute("data-minor"));
  const text = (majorLines.length ? majorLines : lines).map((line) => line.textContent).join(" ");
  const content = turn ? [turn.querySelector("bdi").cloneNode(true), `: ${text}`] : [];
  document.getElementById("last-turn")?.replaceChildren(...content);
}

function markWhatWasMissed() {
  const turns = [...log.querySelectorAll(".turn")];
  const mine = turns.findIndex((turn) => turn.dataset.seat === mySeat);
  const watching = mySeat === "" || !document.getElementById("prompt");
  const missed = watching ? turns.slice(0, 1) : mine < 0 ? turns : turns.slice(0, mine);
  const places = missed.flatMap((turn) => [...turn.querySelectorAll("[data-at]:not([data-minor])")].map((line) => line.dataset.at));
  // On page load, prefer an opponent's turn to an automatic event.
  const isMajorTurn = (turn) => turn.dataset.seat !== "table" && turn.querySelector("p:not([data-minor])");
  showLastTurn((seqShown() === seqOnLoad && missed.find(isMajorTurn)) || missed[0]);
  mark("missed", [...missed, ...places.map(placeOnBoard)]);
}

function linesOfOthers() {
  const turns = [...log.querySelectorAll(".turn")].reverse().filter((turn) => turn.dataset.seat !== mySeat);
  return turns.flatMap((turn) =>
    [...turn.querySelectorAll("p")].map((line, index) => ({
      key: `${turn.dataset.seq}:${index}:${line.textContent}`,
      text: `${turn.querySelector("h3").textContent}: ${line.textContent}`,
    })),
  );
}

const textOf = (selector) => document.querySelector(selector)?.textContent ?? "";
// A standing tip is not read out at every turn.
const promptText = () => textOf("#prompt .prompt-text").replace(textOf("#prompt .tip"), "");
let announcedLines = new Set(linesOfOthers().map((line) => line.key));
let announcedPrompt = promptText();

function announce() {
  const lines = linesOfOthers();
  const messages = lines.filter((line) => !announcedLines.has(line.key)).map((line) => line.text);
  if (promptText() !== announcedPrompt) messages.push(promptText());
  announcedLines = new Set(lines.map((line) => line.key));
  announcedPrompt = promptText();
  if (messages.length) document.getElementById("live-region").textContent = messages.join(" ");
}

log.addEventListener("pointerover", (event) => {
  const place = event.target.closest("[data-at]")?.dataset.at;
  mark("pointed", place ? [placeOnBoard(place)] : []);
});
log.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && mark("pointed", []));
document.addEventListener("regions-updated", () => {
  markWhatWasMissed();
  announce();
});
markWhatWasMissed();
