// The draft's data, which has the form of an edition's file, and the steps that can be undone.
import { saveSoon } from "../../../admin/editor/saving.js";

const MAX_UNDO_STEPS = 200;
const source = document.getElementById("forms").dataset;

export const vocabulary = JSON.parse(source.vocabulary);
export let data = JSON.parse(source.content);
export const steps = { undo: [], redo: [] };
let latestGesture = null;

export const say = (word, values = {}) => vocabulary.words[word].replace(/\{(\w+)\}/g, (_, name) => values[name]);
export const announce = (type, detail) => document.dispatchEvent(new CustomEvent(type, { detail }));

/** The JSON Schema of the value at a place, for its limits. */
export const schemaAt = (...place) => place.reduce((schema, step) => schema.properties?.[step] ?? schema.items ?? schema.additionalProperties, vocabulary.schema);

/** Changes the data without drawing the form again. Changes in a row by one `gesture`, such as typing, are undone together. */
export function edit(change, gesture = {}) {
  const before = JSON.stringify(data);
  change();
  if (JSON.stringify(data) === before) return;
  if (gesture !== latestGesture) steps.undo = [...steps.undo, before].slice(-MAX_UNDO_STEPS);
  [steps.redo, latestGesture] = [[], gesture];
  announce("draft-edited");
  saveSoon();
}

/** Changes the data and draws the form again. `change` may return the place that gets the focus. */
export function restructure(change) {
  let focus;
  edit(() => (focus = change()));
  announce("redraw-form", Array.isArray(focus) ? focus : null);
}

export function travel(from, to) {
  if (!steps[from].length) return;
  steps[to].push(JSON.stringify(data));
  [data, latestGesture] = [JSON.parse(steps[from].pop()), null];
  announce("draft-edited");
  announce("redraw-form", null);
  saveSoon();
}

/** Sets a key, or removes it if the value is undefined. */
export function put(table, key, value) {
  if (value === undefined) delete table[key];
  else table[key] = value;
}

/** Renames a key in its place, since the order of keys matters. */
export function rekey(table, from, to) {
  for (const [key, value] of Object.entries(table)) {
    delete table[key];
    table[key === from ? to : key] = value;
  }
}

export function slugOf(name) {
  const plain = name.toLowerCase().replaceAll("ß", "ss").normalize("NFKD").replace(/[\u0300-\u036f'’]/g, "");
  return plain.replace(/[^a-z0-9]+/g, "-").replace(/^[^a-z]+/, "").slice(0, 26).replace(/-$/, "");
}

export function unusedId(wanted, taken) {
  let id = wanted;
  for (let number = 2; taken.includes(id); number++) id = `${wanted}-${number}`;
  return id;
}
