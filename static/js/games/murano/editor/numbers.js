// The forms for the edition's name, its tiles, its numbers and its rules.
import { checkbox, element, field, group, heading, hint, icon, menu, numberFor, numberInput, numberSeries, textInput } from "./fields.js";
import { data, put, say, schemaAt, slugOf, unusedId, vocabulary } from "./model.js";
import { ownTable, putOwn, scope, scopeFields } from "./scope.js";

const { labels, usualRulings } = vocabulary;
// In the order of a tile's counts.
const PLAYER_COUNTS = [4, 3, 2];
const SEATS = [1, 2, 3, 4];

const seriesRow = (step, label, inputs) => group(step, "series", element("span", {}, label), inputs);
const seriesHead = (title, columns) => group(undefined, "series series-head", heading(title), columns.map((text) => element("small", { "aria-hidden": "true" }, text)));

export function nameForm() {
  const id = textInput(data.id, (value) => (data.id = value), { maxlength: 30, spellcheck: "false", autocapitalize: "off", dir: "ltr" });
  const published = document.getElementById("forms").dataset.publishedIds.split(" ");
  // A copy's id follows its name. That of a published edition stays, or the draft would not be its next version.
  let idFollows = !published.includes(data.id);
  id.addEventListener("input", () => (idFollows = false));

  function rename(name) {
    data.name = name;
    if (idFollows && slugOf(name)) id.value = data.id = unusedId(slugOf(name), published);
  }

  return [hint(say("editorHint")), field("name", say("name"), textInput(data.name, rename, { maxlength: schemaAt("name").maxLength })), field("id", say("id"), id), hint(say("idHint"))];
}

/** Of the streets with the same customers in another order, only one is offered. */
function tilesOffered(kind) {
  const order = Object.keys(vocabulary.customers);
  const isOrdered = (tile) => tile.split("-").slice(1).map((colour) => order.indexOf(colour)).every((place, index, all) => !index || all[index - 1] <= place);
  return Object.keys(vocabulary.tiles[kind]).filter((tile) => tile in data.piles[kind] || isOrdered(tile));
}

function pileForm(kind) {
  const pile = data.piles[kind];
  const totals = PLAYER_COUNTS.map(() => element("b"));
  const addUp = () => totals.forEach((total, index) => (total.textContent = Object.values(pile).reduce((sum, counts) => sum + Number(numberFor(index, counts)), 0)));

  function row(tile) {
    const name = vocabulary.tiles[kind][tile];
    const set = (counts) => (put(pile, tile, counts), addUp());
    const inputs = numberSeries(pile[tile], set, PLAYER_COUNTS.map((count) => say("tileCount", { tile: name, count })), schemaAt("piles", kind, tile).anyOf[0], 0);
    return seriesRow(tile, [icon(tile), name], inputs);
  }

  addUp();
  const tiles = tilesOffered(kind);
  return group(kind, "", seriesHead(vocabulary.piles[kind], PLAYER_COUNTS.map((count) => say("players", { count }))), tiles.map(row), tiles.length > 1 && seriesRow(undefined, say("total"), totals));
}

export function tilesForm() {
  const aside = data.set_aside;
  const palaceLabels = PLAYER_COUNTS.map((count) => say("tileCount", { tile: say("palacesAside"), count }));
  return [
    hint(say("tilesHint")),
    group("piles", "stack by-players", Object.keys(vocabulary.piles).map(pileForm)),
    group("set_aside", "by-players",
      seriesHead(say("setAside"), PLAYER_COUNTS.map((count) => say("players", { count }))),
      seriesRow("palaces", say("palacesAside"), numberSeries(aside.palaces, (counts) => (aside.palaces = counts ?? 0), palaceLabels, schemaAt("set_aside", "palaces").anyOf[0], 0))),
  ];
}

/** In all games a number is required, unless it has a `usual` value. Elsewhere an empty field leaves it as it is. */
function scopedNumber(table, key, usual) {
  const placeholder = scope ? (data[table]?.[key] ?? usual) : usual;
  const set = (value) => putOwn(table, key, value ?? (placeholder === undefined ? "" : undefined));
  return field(key, labels[table][key], numberInput(ownTable(table)[key], set, schemaAt(table, key), { placeholder }));
}

export function numbersForm() {
  function startRow([key, thing]) {
    const set = (value) => putOwn("start", key, value ?? (scope ? undefined : ""));
    const names = SEATS.map((number) => say("startOf", { thing, number }));
    return seriesRow(key, thing, numberSeries(ownTable("start")[key], set, names, schemaAt("start", key).anyOf[0], scope ? data.start[key] : ""));
  }

  const fields = (table, keys) => group(table, "number-list", keys.map((key) => scopedNumber(table, key)));
  return [...scopeFields("start", "numbers", "beads"), scope && hint(say("inherited")), group(scope, "stack",
    group("start", "by-seat", seriesHead(say("start"), SEATS.map((number) => say("seat", { number }))), Object.entries(labels.start).map(startRow), hint(say("startHint"))),
    vocabulary.numberGroups.map(([title, keys]) => [heading(title), fields("numbers", keys)]),
    heading(say("bag")),
    fields("beads", Object.keys(labels.beads)))];
}

export function rulesForm() {
  function rule(table, key) {
    const [own, usual] = [ownTable(table)[key], usualRulings[key]];
    if (typeof usual === "number") return group(undefined, "number-list", scopedNumber(table, key, usual));
    if (!scope) {
      const label = element("span", {}, labels[table][key], element("small", {}, vocabulary.ifUnticked[key]));
      return checkbox(key, label, own ?? usual, (holds) => putOwn(table, key, holds === usual ? undefined : holds));
    }
    const choices = [["", say("asUsual")], ["true", say("yes")], ["false", say("no")]];
    return field(key, labels[table][key], menu(choices, own ?? "", (value) => putOwn(table, key, value ? value === "true" : undefined)));
  }

  const rules = (table) => group(table, "rule-list", Object.keys(labels[table]).map((key) => rule(table, key)));
  return [...scopeFields("production", "rulings"), group(scope, "", rules("production"), rules("rulings"))];
}
