// The menus from which a card's rule is built.
import { action, element, field, group, heading, hint, menu, numberInput, removal, requiredNumber, textInput } from "./fields.js";
import { data, put, rekey, say, schemaAt, vocabulary } from "./model.js";

const MAX_COUNTS = 6;
const COMPARISONS = { ">=": "atLeast", "==": "exactly", "<=": "atMost", ">": "moreThan", "<": "fewerThan" };
const countsIn = (groups) => Object.fromEntries(groups.map(({ title, words }) => [title, words]));
const COUNTS = countsIn(vocabulary.counts);
const TILE_COUNTS = countsIn(vocabulary.counts.filter((each) => each.ofTiles));
const NUMBERS = Object.fromEntries(vocabulary.numberGroups.map(([title, keys]) => [title, Object.fromEntries(keys.map((key) => [key, vocabulary.labels.numbers[key]]))]));

const limitsOf = (...place) => schemaAt("characters", "", ...place);
const firstFree = (choices, taken) => Object.values(choices).flatMap(Object.keys).find((word) => !taken.includes(word));
const clause = (step, ...parts) => group(step, "clause", parts);
const words = (text) => element("span", {}, text);
const countMenu = (chosen, change, taken = [], choices = COUNTS) => menu(choices, chosen, change, { "aria-label": say("what") }, taken);

/** Removes an entry of one of the card's tables or lists, and the table or list with its last entry. */
function drop(card, key, entry) {
  if (Array.isArray(card[key])) card[key].splice(entry, 1);
  else delete card[key][entry];
  if (!Object.keys(card[key]).length) delete card[key];
}

function numberClause(card, key, label) {
  return key in card && clause(key, requiredNumber(card, key, limitsOf(key), { "aria-label": say(label) }), words(say(label)), removal(() => void delete card[key]));
}

function perClauses(card) {
  return Object.keys(card.per ?? {}).map((count) => clause(`per ${count}`,
    requiredNumber(card.per, count, limitsOf("per", count), { "aria-label": say("per") }),
    words(say("per")),
    countMenu(count, (chosen) => (rekey(card.per, count, chosen), [`per ${chosen}`, "@SELECT"]), Object.keys(card.per)),
    removal(() => drop(card, "per", count))));
}

function setsClause(card) {
  const { of } = card.sets;
  const counts = Object.keys(of);
  const part = (count) => clause(`of ${count}`,
    requiredNumber(of, count, limitsOf("sets", "of", count), { "aria-label": say("howMany") }),
    countMenu(count, (chosen) => (rekey(of, count, chosen), [`sets of ${chosen}`, "@SELECT"]), counts),
    counts.length > 1 && removal(() => void delete of[count]));
  return group("sets", "nested",
    clause("vp", requiredNumber(card.sets, "vp", limitsOf("sets", "vp"), { "aria-label": say("sets") }), words(say("sets")), removal(() => void delete card.sets)),
    counts.map(part),
    action("add", say("addToSet"), () => void (of[firstFree(COUNTS, counts)] = 1), { disabled: counts.length >= MAX_COUNTS }));
}

function stepsClause(card) {
  const read = (text) => text.split(/[\s,;/]+/).filter(Boolean).map((each) => (/^\d{1,9}$/.test(each) ? Number(each) : each));
  return group("steps", "nested",
    clause("of", words(say("steps")), countMenu(card.steps.of, (count) => void (card.steps.of = count)), removal(() => void delete card.steps)),
    field("vp", say("stepsHint"), textInput(card.steps.vp.join(", "), (text) => (card.steps.vp = read(text)))));
}

function conditionClause(card, index) {
  const [, leftSide, sign, rightSide] = card.when[index].match(/^(.*?) *([<>=]=|[<>]) *(.*)$/);
  const isNumber = !/^[a-z]/.test(rightSide);
  const [left, right] = [leftSide.split(/ *\+ */), isNumber ? [rightSide] : rightSide.split(/ *\+ */)];
  const write = (comparison = sign) => void (card.when[index] = `${left.join(" + ")} ${comparison} ${right.join(" + ")}`);

  /** The menus of one side. Choosing "" removes a count, or turns the right side into a number. */
  function sum(side, name) {
    const extra = side.length > 1 ? { "": say("dropTerm") } : side === right ? { "": say("aNumber") } : {};
    const choose = (at) => (count) => (side.splice(at, 1, ...(count ? [count] : side.length > 1 ? [] : [1])), write());
    const attributes = (at) => ({ "aria-label": say(name), "data-key": `${name}${at}` });
    const menus = side.map((count, at) => [at > 0 && words("+"), menu({ ...extra, ...COUNTS }, side === right && isNumber ? "" : count, choose(at), attributes(at))]);
    const plus = action(`plus-${name}`, "+", () => (side.push(firstFree(COUNTS, side)), write()), { disabled: side.length >= MAX_COUNTS });
    for (const attribute of ["aria-label", "title"]) plus.setAttribute(attribute, say("plus"));
    return [menus, !(side === right && isNumber) && plus];
  }

  const comparisons = Object.entries(COMPARISONS).map(([each, word]) => [each, say(word)]);
  return group(`when ${index}`, "nested",
    clause(undefined, sum(left, "what"), removal(() => drop(card, "when", index))),
    clause(undefined,
      menu(comparisons, sign, write, { "aria-label": say("comparison"), "data-key": "sign" }),
      sum(right, "comparedWith"),
      isNumber && numberInput(right[0], (value) => ((right[0] = value ?? ""), write()), { minimum: 0, maximum: 999 }, { "aria-label": say("howMany") })));
}

function majorityClauses(card, key) {
  return (card[key] ?? []).map((count, index) => clause(`${key} ${index}`,
    words(say(key)),
    countMenu(count, (chosen) => void (card[key][index] = chosen), card[key], TILE_COUNTS),
    removal(() => drop(card, key, index))));
}

function islandClause(card) {
  const islands = Object.entries(data.islands).map(([id, island]) => [id, island.name || id]);
  const choices = Object.hasOwn(data.islands, card.island) ? islands : [[card.island, say("choose")], ...islands];
  return clause("island", words(say("onlyOn")), menu(choices, card.island, (id) => void (card.island = id), { "aria-label": say("island") }), removal(() => void delete card.island));
}

export function characterRule(card) {
  const adding = (key, word, change, disabled) => action(`add-${key}`, `+ ${say(word)}`, change, { disabled });
  const once = (key, word, value) => adding(key, word, () => ((card[key] = value), [key]), key in card);
  const listed = (key, word, value) => adding(key, word, () => [key, (card[key] ??= []).push(value) - 1], card[key]?.length >= limitsOf(key).maxItems);
  const counted = Object.keys(card.per ?? {});
  const nextCount = firstFree(COUNTS, counted);
  return [
    heading(say("points")),
    numberClause(card, "vp", "fixed"), perClauses(card), card.sets && setsClause(card), card.steps && stepsClause(card), numberClause(card, "cap", "cap"),
    group(undefined, "button-row additions",
      once("vp", "fixed", 10),
      adding("per", "per", () => (((card.per ??= {})[nextCount] = 2), ["per", nextCount]), counted.length >= MAX_COUNTS),
      once("sets", "sets", { vp: 5, of: { shops: 1, palaces: 1 } }),
      once("steps", "steps", { of: "shops", vp: [2, 5, 9] }),
      once("cap", "cap", 15)),
    heading(say("conditions")),
    "island" in card && islandClause(card),
    (card.when ?? []).map((_, index) => conditionClause(card, index)),
    majorityClauses(card, "most"), majorityClauses(card, "fewest"), numberClause(card, "otherwise", "otherwise"),
    group(undefined, "button-row additions",
      listed("when", "compare", "shops >= 1"),
      ["most", "fewest"].map((key) => listed(key, key, firstFree(TILE_COUNTS, card[key] ?? []))),
      once("island", "onlyOn", Object.keys(data.islands)[0] ?? "island"),
      once("otherwise", "otherwise", 3)),
  ];
}

export function specialRule(card) {
  const changed = Object.keys(card.changes ?? {});
  const next = firstFree(NUMBERS, changed);
  const gain = (key, word) => field(key, say(word), numberInput(card[key], (value) => put(card, key, value), schemaAt("specials", "", key), { placeholder: 0 }));
  return [
    group(undefined, "number-list", gain("vp", "vpAtOnce"), gain("gold", "goldAtOnce")),
    heading(say("changes")),
    changed.length > 0 && hint(say("changesHint")),
    changed.map((key) => clause(`changes ${key}`,
      menu(NUMBERS, key, (chosen) => (rekey(card.changes, key, chosen), ["changes", chosen]), { "aria-label": say("changed") }, changed),
      requiredNumber(card.changes, key, schemaAt("specials", "", "changes", key), { "aria-label": say("changeBy") }),
      removal(() => drop(card, "changes", key)))),
    group(undefined, "button-row additions", action("add", `+ ${say("addChange")}`, () => (((card.changes ??= {})[next] = 1), ["changes", next]), { disabled: changed.length >= MAX_COUNTS })),
  ];
}
