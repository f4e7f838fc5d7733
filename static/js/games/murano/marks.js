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
  return place.matches(".plot, .space") ? "#cell" : "#mooring-frame";
}

/** The outline of a place, over any pieces. An unknown place gives nothing. */
function outline(name, kind, ...pieces) {
  const place = placeNamed(name);
  if (!place) return [];
  const spot = place.closest("[data-spot]");
  const lines = ["casing", "line"].map((part) => shape("use", { class: part, href: frameOf(place) }));
  const offset = spot === place ? {} : { transform: place.getAttribute("transform") };
  const mark = shape("g", { class: `mark mark-${kind}` }, ...lines);
  return shape("g", { "data-spot": spot.dataset.spot, "data-marks": name }, shape("g", offset, ...pieces, mark));
}

export function light(names) {
  document.getElementById("lights").replaceChildren(...names.flatMap((name) => outline(name, "lit")));
}

export function showGhosts(ghosts) {
  const drawn = ghosts.flatMap(({ at, tile, seat }) => {
    const owned = seat !== undefined && seat !== null;
    const symbols = tile ? [tile, ...(owned ? [`flag-${seat}`] : [])] : [`moored-${seat}`];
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
