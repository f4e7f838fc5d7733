// Quays, numbers and rules hold for all games, and can be replaced for a number of players or for the variant.
import { field, menu } from "./fields.js";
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

export function scopeField(...tables) {
  const label = (steps) => (steps && tables.some((name) => rootOf(steps)?.[name]) ? say("differs", { scope: scopeName(steps) }) : scopeName(steps));
  return field(undefined, say("scope"), menu(SCOPES.map((steps) => [steps, label(steps)]), scope, setScope, { "data-key": "scope" }));
}
