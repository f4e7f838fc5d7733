// Picks the server's arrangement of the board that suits the panel, and moves every `data-spot` to its place in it.

const phone = matchMedia("(max-width: 600px), (max-height: 560px)");
const smallestLabelPx = () => (phone.matches ? 10 : 12);
// While the window keeps its size, the islands stay put unless another arrangement is this much better.
const WORTH_MOVING = 1.12;
const board = document.getElementById("board");
const plans = JSON.parse(document.getElementById("arrangements").dataset.plans);
let current = 0;
let arrangedFor = null;

// Style rules also place what later updates add. The content security policy allows them through the CSSOM only.
const sheet = [...document.styleSheets].findLast((each) => each.href?.includes("/murano/board"));
const firstSpotRule = sheet.cssRules.length;

/** A choice of cards leaves a phone little room, and only the islands matter to it. */
const partShown = () => (phone.matches && document.querySelector(".offer") ? "basin" : "whole");

function moveSpots(spots) {
  while (sheet.cssRules.length > firstSpotRule) sheet.deleteRule(firstSpotRule);
  for (const [spot, transform] of Object.entries(spots)) {
    sheet.insertRule(`[data-spot="${spot}"] { transform: ${transform} }`, firstSpotRule);
  }
}

/** The size of the tiles, marked down steeply if the labels are too small to read, and a little for unused room. */
function merit({ [partShown()]: viewBox, scale, labelSize }) {
  const [, , width, height] = viewBox.split(" ").map(Number);
  const zoom = Math.min(board.clientWidth / width, board.clientHeight / height);
  const filled = (zoom * width * zoom * height) / (board.clientWidth * board.clientHeight);
  const legibility = (zoom * labelSize) / smallestLabelPx();
  return zoom * scale * (legibility < 1 ? 0.6 * legibility ** 4 : 1) * filled ** 0.25;
}

function arrange() {
  if (!board.clientWidth || !board.clientHeight) return;
  const merits = plans.map(merit);
  const best = Math.max(...merits);
  const situation = `${innerWidth} ${innerHeight} ${partShown()}`;
  if (situation === arrangedFor && best < WORTH_MOVING * merits[current]) return;
  [current, arrangedFor] = [merits.indexOf(best), situation];
  board.dataset.part = partShown();
  for (const layer of board.querySelectorAll(":scope > svg")) layer.setAttribute("viewBox", plans[current][partShown()]);
  if (board.dataset.arrangement === String(current)) return;
  board.dataset.arrangement = current;
  moveSpots(plans[current].spots);
  board.style.setProperty("--label-scale", Math.max(1, 1 / plans[current].scale));
  for (const group of board.querySelectorAll("[data-for]")) {
    group.setAttribute("display", Number(group.dataset.for) === current ? "inline" : "none");
  }
}

/** The matrices that a ship passes through from one quay to another, round the corners of the lane. */
export function routeOf(from, to) {
  const { spots } = plans[current];
  const route = [new DOMMatrix(spots[`berth-${from}`])];
  for (let quay = from; quay !== to; ) {
    quay = spots[`berth-${quay + 1}`] ? quay + 1 : 0;
    const last = route.at(-1);
    const next = new DOMMatrix(spots[`berth-${quay}`]);
    if (last.a * next.a + last.b * next.b === 0) {
      const [x, y] = last.a ? [next.e, last.f] : [last.e, next.f];
      route.push(new DOMMatrix([last.a, last.b, last.c, last.d, x, y]).rotate(-45));
    }
    route.push(next);
  }
  return route;
}

new ResizeObserver(arrange).observe(board);
document.addEventListener("regions-updated", () => partShown() === board.dataset.part || arrange());
arrange();
