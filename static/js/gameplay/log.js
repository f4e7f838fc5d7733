// The log and the board point at each other, and a screen reader hears what the others do.

const log = document.getElementById("log");
const mySeat = document.body.dataset.seat;
const seqShown = () => document.getElementById("page-seq")?.value;
const seqOnArrival = seqShown();

export function placeOnBoard(name) {
  return document.getElementById(name)?.closest(".board g") ?? document.querySelector(`.board [data-place="${name}"]`);
}

export function mark(className, elements) {
  for (const old of document.querySelectorAll(`.${className}`)) {
    if (!elements.includes(old)) old.classList.remove(className);
  }
  for (const element of elements) element?.classList.add(className);
}

/** On a phone the log is out of sight, so the latest rival's turn stands above the prompt. */
function recap(turn) {
  const lines = [...(turn?.querySelectorAll("p") ?? [])];
  const deeds = lines.filter((line) => !line.hasAttribute("data-minor"));
  const text = (deeds.length ? deeds : lines).map((line) => line.textContent).join(" ");
  const said = turn ? [turn.querySelector("bdi").cloneNode(true), `: ${text}`] : [];
  document.getElementById("recap")?.replaceChildren(...said);
}

function markWhatWasMissed() {
  const turns = [...log.querySelectorAll(".turn")];
  const mine = turns.findIndex((turn) => turn.dataset.seat === mySeat);
  const watching = mySeat === "" || !document.getElementById("prompt");
  const missed = watching ? turns.slice(0, 1) : mine < 0 ? turns : turns.slice(0, mine);
  const places = missed.flatMap((turn) => [...turn.querySelectorAll("[data-at]:not([data-minor])")].map((line) => line.dataset.at));
  // Someone who comes back cares more for what a rival did than for the table's own business.
  const isDeed = (turn) => turn.dataset.seat !== "table" && turn.querySelector("p:not([data-minor])");
  recap((seqShown() === seqOnArrival && missed.find(isDeed)) || missed[0]);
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

const cue = () => document.querySelector("#prompt .cue")?.textContent ?? "";
let heard = new Set(linesOfOthers().map((line) => line.key));
let heardCue = cue();

function announce() {
  const lines = linesOfOthers();
  const news = lines.filter((line) => !heard.has(line.key)).map((line) => line.text);
  if (cue() !== heardCue) news.push(cue());
  heard = new Set(lines.map((line) => line.key));
  heardCue = cue();
  if (news.length) document.getElementById("live-region").textContent = news.join(" ");
}

log.addEventListener("pointerover", (event) => {
  const place = event.target.closest("[data-at]")?.dataset.at;
  mark("pointed", place ? [placeOnBoard(place)] : []);
});
log.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && mark("pointed", []));
document.addEventListener("regions", () => {
  markWhatWasMissed();
  announce();
});
markWhatWasMissed();
