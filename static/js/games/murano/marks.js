// Draws highlights and ghost pieces as shapes, because WebKit applies no CSS filter inside an SVG.

// The classes that the log, the hints and the final scoring put on elements of the board.
const MARKED = ["missed", "advised", "pointed"];
const board = document.getElementById("board");
const places = new Map([...board.querySelectorAll("[data-place]")].map((each) => [each.dataset.place, each]));

export function shape(name, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.append(...children);
  return element;
}

const placeNamed = (name) => places.get(name) ?? places.get(`site-${name}`) ?? places.get(`mooring-${name}`);

function frameOf(place) {
  if (place.hasAttribute("data-island")) return `#outline-${place.dataset.place}`;
  if (place.matches(".quay")) return "#quay-frame";
  return place.matches(".plot, .space") ? "#cell-frame" : "#mooring-frame";
}

/** Puts on a place what `draw` makes of its frame. An unknown place gives nothing. */
function placed(name, draw, attributes = {}) {
  const place = placeNamed(name);
  if (!place) return [];
  const spot = place.closest("[data-spot]");
  const offset = spot === place ? {} : { transform: place.getAttribute("transform") };
  return shape("g", { "data-spot": spot.dataset.spot, ...attributes }, shape("g", offset, ...draw(frameOf(place))));
}

function outline(name, kind, ...pieces) {
  const lines = (frame) => ["casing", "line"].map((part) => shape("use", { class: part, href: frame }));
  return placed(name, (frame) => [shape("g", { class: `mark mark-${kind}` }, ...lines(frame)), ...pieces], { "data-marks": name });
}

/** Outlines the places, and dims the rest of the board. */
export function light(names) {
  const outlines = names.flatMap((name) => outline(name, "lit"));
  const everywhere = { x: "-100%", y: "-100%", width: "200%", height: "200%" };
  const holes = names.flatMap((name) => placed(name, (frame) => [shape("use", { href: frame })]));
  const mask = shape("mask", { id: "unlit" }, shape("rect", { ...everywhere, fill: "#fff" }), ...holes);
  const veil = outlines.length ? [mask, shape("rect", { ...everywhere, class: "veil", mask: "url(#unlit)" })] : [];
  document.getElementById("lights").replaceChildren(...veil, ...outlines);
}

export function showGhosts(ghosts) {
  const drawn = ghosts.flatMap(({ at, tile, seat }) => {
    const owned = seat !== undefined && seat !== null;
    const symbols = tile ? [`built-${tile}`, ...(owned ? [`flag-${seat}`] : [])] : [`moored-${seat}`];
    return outline(at, "ghost", shape("g", { class: "piece" }, ...symbols.map((id) => shape("use", { href: `#${id}` }))));
  });
  document.getElementById("ghost-pieces").replaceChildren(...drawn);
}

let drawnMarks = "";

function drawMarks() {
  const marks = MARKED.flatMap((kind) => [...board.querySelectorAll(`.${kind}`)].map((each) => [each.dataset.place ?? each.id, kind]));
  if (String(marks) === drawnMarks) return;
  drawnMarks = String(marks);
  document.getElementById("marks").replaceChildren(...marks.flatMap(([name, kind]) => outline(name, kind)));
}

new MutationObserver(drawMarks).observe(board, { subtree: true, childList: true, attributeFilter: ["class"] });
drawMarks();
