// Quays, numbers and rules hold for all games, and can be replaced for a number of players or for the variant.
import { action, element, field, group, menu } from "./fields.js";
import { data, put, say } from "./model.js";

const SCOPES = ["", "players 2", "players 3", "players 4", "variants preview"];
// The steps to the tables that the forms show. Empty for all games.
export let scope = "";

export const setScope = (chosen) => (scope = chosen);
const rootOf = (steps) => (steps ? steps.split(" ").reduce((table, step) => table?.[step], data) : data);

export function scopeName(steps) {
  if (!steps) return say("allGames");
  return steps.startsWith("players") ? say("players", { count: steps.at(-1) }) : say("previewVariant");
}

/** The keys that the scope itself sets. */
export const ownTable = (name) => rootOf(scope)?.[name] ?? {};

/** Sets a key in the scope, or removes it and any table that is then empty. */
export function putOwn(name, key, value) {
  function descend(table, [step, ...rest]) {
    if (!rest.length) return put(table, step, value);
    descend((table[step] ??= {}), rest);
    if (!Object.keys(table[step]).length) delete table[step];
  }
  descend(data, [...scope.split(" ").filter(Boolean), name, key]);
}

const differs = (steps, tables) => steps && tables.some((name) => rootOf(steps)?.[name]);

/** Removes what each number of players has of its own in these tables. */
export function dropOwnByPlayers(...tables) {
  for (const [count, own] of Object.entries(data.players ?? {})) {
    for (const name of tables) delete own[name];
    if (!Object.keys(own).length) delete data.players[count];
  }
  if (!Object.keys(data.players ?? {}).length) delete data.players;
}

/** A copy inherits such values unseen, and they would replace what its owner enters for every game. */
function replacedNote(tables) {
  const names = SCOPES.filter((steps) => steps.startsWith("players") && differs(steps, tables)).map(scopeName);
  return !scope && names.length > 0 && group(undefined, "unsaved-note",
    element("span", {}, say("replaced", { scopes: new Intl.ListFormat(document.documentElement.lang).format(names) })),
    action("unify", say("useForAll"), () => dropOwnByPlayers(...tables)));
}

export function scopeFields(...tables) {
  const label = (steps) => (differs(steps, tables) ? say("differs", { scope: scopeName(steps) }) : scopeName(steps));
  return [field(undefined, say("scope"), menu(SCOPES.map((steps) => [steps, label(steps)]), scope, setScope, { "data-key": "scope" })), replacedNote(tables)];
}
