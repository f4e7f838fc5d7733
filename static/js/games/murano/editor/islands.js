// The form for the islands. Each is painted on a grid.
import { action, checkbox, element, field, group, hint, inPlayField, menu, textInput } from "./fields.js";
import { data, edit, rekey, say, schemaAt, slugOf, unusedId } from "./model.js";

const GROUNDS = { "#": "plot", "=": "street", ".": "water" };
const MARKS = Object.keys(GROUNDS);
const WATER = ".";
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SIDE = schemaAt("islands", "", "map").maxItems;
const SPAN = [...Array(SIDE).keys()];
let brush = MARKS[0];
// The number of players whose maps are shown. Empty for the usual maps.
let mapsFor = "";

export const showMapsFor = (players) => (mapsFor = players);
const letterOf = (x) => String.fromCharCode(97 + x);

/** The map's rows, without the water to the right and below. */
function trimmed(cells) {
  const land = cells.flatMap((row, y) => row.flatMap((mark, x) => (mark === WATER ? [] : [[x, y]])));
  const [width, height] = [0, 1].map((axis) => 1 + Math.max(0, ...land.map((cell) => cell[axis])));
  return cells.slice(0, height).map((row) => row.slice(0, width).join(""));
}

function grid(table, key) {
  const cells = SPAN.map((y) => SPAN.map((x) => table[key][y]?.[x] ?? WATER));
  const tiles = SPAN.map((y) => SPAN.map((x) => element("td", { tabindex: x || y ? -1 : 0, "data-key": `${x},${y}` })));
  const tally = element("small");
  let stroke = null;

  function draw() {
    for (const y of SPAN) {
      for (const x of SPAN) {
        tiles[y][x].className = GROUNDS[cells[y][x]];
        tiles[y][x].setAttribute("aria-label", say("cell", { cell: letterOf(x) + (y + 1), ground: say(GROUNDS[cells[y][x]]) }));
      }
    }
    const [plots, streets] = MARKS.map((mark) => cells.flat().filter((each) => each === mark).length);
    tally.textContent = say("tally", { plots, streets });
  }

  const spotOf = (tile) => tile.dataset.key.split(",").map(Number);

  function paint(tile, mark, gesture) {
    if (!tile.matches("td[data-key]")) return;
    const [x, y] = spotOf(tile);
    cells[y][x] = mark;
    edit(() => (table[key] = trimmed(cells)), gesture);
    draw();
  }

  /** A quick pointer skips cells, so the stroke is joined up. */
  function extendStroke(tile) {
    if (!tile.matches("td[data-key]")) return;
    const [from, to] = [stroke.at ?? spotOf(tile), spotOf(tile)];
    const length = Math.max(1, ...to.map((end, axis) => Math.abs(end - from[axis])));
    for (let step = 1; step <= length; step++) {
      const [x, y] = from.map((start, axis) => Math.round(start + ((to[axis] - start) * step) / length));
      paint(tiles[y][x], brush, stroke);
    }
    stroke.at = to;
  }

  function keydown(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [x, y] = spotOf(event.target);
    const mark = { " ": brush, Enter: brush, Delete: WATER, Backspace: WATER }[event.key] ?? MARKS[event.key - 1];
    if (event.key in ARROWS) tiles[y + ARROWS[event.key][1]]?.[x + ARROWS[event.key][0]]?.focus();
    else if (mark) paint(event.target, mark);
    else return;
    event.preventDefault();
  }

  const listeners = {
    keydown,
    focusin: ({ target }) => tiles.flat().forEach((tile) => (tile.tabIndex = tile === target ? 0 : -1)),
    // A finger paints by tapping, so that it can still scroll the page.
    click: ({ target }) => paint(target, brush),
    pointerdown: (event) => {
      stroke = event.pointerType === "touch" || event.button ? null : {};
      if (stroke) extendStroke(event.target);
    },
    pointerover: (event) => (event.buttons === 1 && stroke ? extendStroke(event.target) : (stroke = null)),
    pointerleave: () => stroke && delete stroke.at,
  };
  draw();
  return [
    element("table", { class: "map-grid", role: "grid", "aria-label": say("map"), ...listeners },
      element("tr", { "aria-hidden": "true" }, element("th"), SPAN.map((x) => element("th", {}, letterOf(x)))),
      tiles.map((row, y) => element("tr", {}, element("th", { "aria-hidden": "true" }, y + 1), row))),
    tally,
  ];
}

/** Cards show an island by its id, so the id is the last word of the name if that is free. */
function rename(id, name) {
  const others = Object.keys(data.islands).filter((each) => each !== id);
  const short = slugOf(name.trim().split(/\s+/).at(-1));
  const next = short && !others.includes(short) ? short : unusedId(slugOf(name) || "island", others);
  data.islands[id].name = name;
  rekey(data.islands, id, next);
  for (const card of Object.values(data.characters)) if (card.island === id) card.island = next;
  return next;
}

function islandForm([id, island]) {
  const hasOwnMap = Boolean(island.maps?.[mapsFor]);
  const [table, key] = hasOwnMap ? [island.maps, mapsFor] : [island, "map"];

  function setOwnMap(own) {
    if (own) island.maps = { ...island.maps, [mapsFor]: [...island.map] };
    else delete island.maps[mapsFor];
    if (!Object.keys(island.maps).length) delete island.maps;
  }

  const form = group(id, "island-form stack",
    field("name", say("name"), textInput(island.name, (name) => (form.dataset.step = id = rename(id, name)), { maxlength: schemaAt("name").maxLength })),
    mapsFor && checkbox(undefined, say("ownMap"), hasOwnMap, setOwnMap, { "data-key": "own" }),
    (!mapsFor || hasOwnMap) && group(hasOwnMap ? `maps ${mapsFor}` : "map", "", grid(table, key)),
    inPlayField(island),
    group(undefined, "button-row",
      (!mapsFor || hasOwnMap) && action("clear", say("clear"), () => void (table[key] = [WATER])),
      action("remove", say("remove"), () => void delete data.islands[id])));
  return form;
}

function brushes() {
  const choice = (mark) => element("label", {},
    element("input", { type: "radio", name: "brush", checked: mark === brush, change: () => (brush = mark) }),
    element("span", {}, element("i", { class: GROUNDS[mark] }), say(GROUNDS[mark])));
  return element("div", { class: "segments brushes", role: "radiogroup", "aria-label": say("brush") }, MARKS.map(choice));
}

export function islandsForm() {
  const islands = Object.entries(data.islands);

  function add() {
    const id = unusedId("island", Object.keys(data.islands));
    data.islands[id] = { name: "", map: [WATER] };
    mapsFor = "";
    return ["islands", id, "name"];
  }

  const players = [["", say("allGames")], ...["2", "3", "4"].map((count) => [count, say("players", { count })])];
  return [
    field(undefined, say("scope"), menu(players, mapsFor, showMapsFor, { "data-key": "scope" })),
    hint(say("islandsHint")),
    brushes(),
    group("islands", "stack",
      group(undefined, "island-list", islands.map(islandForm)),
      group(undefined, "button-row",
        action("add", say("addIsland"), add, { disabled: islands.length >= schemaAt("islands").maxProperties }),
        action("clear", say("removeAll"), () => void (data.islands = {}), { disabled: !islands.length }))),
  ];
}
