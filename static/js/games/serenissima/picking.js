// Selects one of the user's galleys or ports, on the map or by its chip, and sails a galley to a zone within reach.
import { mark } from "../../gameplay/log.js";
import { currentSeq, sendMove } from "../../gameplay/moves.js";
import { showToast } from "../../toast.js";
import { goalAt, goalsOf, showReach } from "./reach.js";
import { bringIntoView } from "./viewport.js";

const chips = [...document.querySelectorAll("[data-pick]")];
const byId = (id) => document.getElementById(id);
const cardOf = (piece) => byId(`card-${piece}`);
const isMine = (piece) => Boolean(cardOf(piece)?.childElementCount);
const isReady = (piece) => isMine(piece) && cardOf(piece).hasAttribute("data-ready");
const hasMoves = (piece) => cardOf(piece).querySelector('[name="move"]:not([aria-disabled])');
const acting = () => document.querySelector("#prompt[data-acting]") !== null;
const phase = () => byId("round").dataset.phase;
let picked = null;
// Whether the player made the selection, rather than this script.
let pickedByPlayer = false;
// Somebody else's galley, whose range shows until the next pick.
let rivalGalley = null;
let centred = null;
let phaseKey = null;
let seenSeq = null;
let questionPiece = "";
let wereReady = [];

/** Only the row scrolls: `scrollIntoView` would move the page too. */
function centreChip() {
  centred = picked;
  const chip = chips.find((each) => each.dataset.pick === picked);
  if (!chip) return;
  const [box, row] = [chip, chip.parentElement].map((each) => each.getBoundingClientRect());
  chip.parentElement.scrollBy(box.x + box.width / 2 - row.x - row.width / 2, box.y - row.y);
}

/** A card's picture is a copy of its piece on the map, which saves sending it twice. */
function drawPortrait() {
  const copies = [...byId(picked).children].map((part) => part.cloneNode(true));
  cardOf(picked).previousElementSibling.replaceChildren(...copies);
}

function show() {
  for (const chip of chips) {
    const piece = chip.dataset.pick;
    chip.hidden = !isMine(piece);
    cardOf(piece).parentElement.hidden = piece !== picked;
    if (chip.hidden) continue;
    chip.setAttribute("aria-pressed", piece === picked);
    chip.toggleAttribute("data-ready", isReady(piece));
    chip.setAttribute("aria-describedby", isReady(piece) ? "has-work" : "");
  }
  if (picked) drawPortrait();
  if (picked !== centred) centreChip();
  mark("pickable", chips.filter((chip) => !chip.hidden).map((chip) => byId(chip.dataset.pick)));
  const planning = pickedByPlayer || (acting() && ["buy", "move"].includes(phase()));
  mark("picked", [byId(rivalGalley) ?? byId(questionPiece) ?? (pickedByPlayer || acting() ? byId(picked) : null)]);
  showReach(byId(rivalGalley) ?? (planning ? cardOf(picked) : null), byId(picked)?.dataset.zone);
  mark("sailing-on", [...document.querySelectorAll(".board .port")].filter((piece) => goalAt(piece.dataset.zone)?.moves));
}

/** Pans to the piece's zone, since a galley may still be moving there. */
function panTo(piece, options) {
  const zone = byId(piece)?.dataset.zone;
  if (zone) bringIntoView(document.querySelector(`.zone[data-zone="${zone}"]`).dataset.fleet, options);
}

function pick(piece) {
  [picked, pickedByPlayer, rivalGalley] = [piece, true, null];
  show();
}

function update(atOnce) {
  const before = picked;
  const mine = chips.map((chip) => chip.dataset.pick).filter(isMine);
  const now = `${byId("round").dataset.round} ${phase()}`;
  const fresh = acting() && phaseKey !== now;
  if (fresh) [phaseKey, pickedByPlayer, rivalGalley] = [now, false, null];
  // Select the next piece once this one is done. A piece that was picked only to rearrange its load stays picked.
  const rearranging = ["buy", "conquer"].includes(phase()) && !wereReady.includes(picked);
  const done = acting() && !rearranging && !isReady(picked) && currentSeq() !== seenSeq;
  if (fresh || done) picked = mine.find(isReady) ?? (fresh ? mine.find(hasMoves) : null) ?? picked;
  // Only an undo gives a piece its move back within a phase.
  if (acting() && !fresh && phase() === "move") picked = mine.find((piece) => isReady(piece) && !wereReady.includes(piece)) ?? picked;
  if (acting()) wereReady = mine.filter(isReady);
  if (!mine.includes(picked)) picked = mine[0] ?? null;
  if (phase() === "over") pickedByPlayer = false;
  if (acting()) seenSeq = currentSeq();
  const about = byId("prompt")?.dataset.about ?? "";
  const stepAbout = document.querySelector("#step [data-at]")?.dataset.at;
  const isNewQuestion = about && about !== questionPiece;
  questionPiece = about;
  // The picked piece's card may change the map's height, so pan afterwards.
  show();
  if (stepAbout) panTo(stepAbout, { atOnce });
  else if (isNewQuestion) panTo(about, { atOnce });
  else if (fresh || picked !== before) panTo(picked, { atOnce });
}

document.addEventListener("click", (event) => {
  const chip = event.target.closest("[data-pick]");
  if (!chip) return;
  pick(chip.dataset.pick);
  panTo(picked);
});

byId("board").addEventListener("click", (event) => {
  const target = event.target.closest("[data-zone]");
  const open = goalAt(target?.dataset.zone)?.moves;
  if (isMine(target?.id) && !(open && target.matches(".port"))) return pick(target.id);
  // A rival's galley shows its range, even in a zone that the picked galley could sail to.
  if (open && !target.matches(".galley")) return event.detail < 2 && sendMove(open);
  if (target?.matches(".zone") && !rivalGalley && acting() && phase() === "move" && goalsOf(cardOf(picked)).size) showToast(byId("reach").dataset.tooFar);
  rivalGalley = target?.matches(".galley") && target.id !== rivalGalley ? target.id : null;
  show();
});
document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  [pickedByPlayer, rivalGalley] = [false, null];
  show();
});
document.addEventListener("move-sent", () => (rivalGalley = null));
document.addEventListener("regions-updated", () => update(false));
update(true);
// A spectator has no piece, so start at any galley.
if (!picked && !document.querySelector("#step [data-at]")) panTo(document.querySelector(".board .galley")?.id, { atOnce: true });
