// Keeps what is typed or chosen in any field until its form is accepted, across pushes, reloads and other forms.
// The entries are in sessionStorage, so they stay in their tab. They are dropped when the tab shows a page to another user.
//
// On a shared device, a table's entries are dropped when the curtain falls: they may hold a bid or notes.
//
// A field needs no markup. Outside a form, `data-input-key` names it. A field's `data-version` is kept with its entry.
// A form that edits stored settings has `data-settings`, and its route takes `Unchanged`.
// A script that sets a field's value calls `keepInput`. Restoring a field fires its `input` event.
import { liftedSeat } from "./page_user.js";

const STORAGE_KEY = "murano:unsent-input";
const NEVER_KEPT = [
  '[type="password"], [autocomplete$="password"], [type="hidden"], [type="file"], [type="submit"], [readonly]',
  // A confirmation is given anew each time.
  '[type="checkbox"][required]',
].join();
// An error page may have been rendered without knowing the user. It leaves the entries alone.
const page = document.querySelector('meta[name="unsent-input"]')?.dataset;
const [navigation] = performance.getEntriesByType("navigation");
// By field key: `value`; `base`, the field's default when it was first changed; the page's `query` and `seat`; and `sent`.
let entries = {};
let focusedKey = null;
let started = false;

const isKept = (field) => field.matches?.("input, select, textarea") && !field.matches(NEVER_KEPT) && Boolean(field.dataset.inputKey || (field.form && field.name));
const fieldsOf = (form) => [...form.elements].filter(isKept);
const allFields = () => [...document.querySelectorAll("input, select, textarea")].filter(isKept);
const namesakes = (field) => [...field.form.elements].filter((each) => each.name === field.name);

/** A field of a form is known by the form's action, so the waiting room and the table share the chat's entry. */
function keyOf(field) {
  if (field.dataset.inputKey) return `${document.body.dataset.home ?? location.pathname} ${field.dataset.inputKey}`;
  const action = new URL(field.form.getAttribute("action") ?? "", location).pathname;
  const which = { radio: "", checkbox: field.value }[field.type] ?? namesakes(field).indexOf(field);
  return `${action} ${field.name} ${which}`;
}

function valueOf(field) {
  if (field.type === "radio") return namesakes(field).find((each) => each.checked)?.value ?? null;
  return field.type === "checkbox" ? field.checked : field.value;
}

function defaultOf(field) {
  if (field.type === "radio") return namesakes(field).find((each) => each.defaultChecked)?.value ?? null;
  if (field.options) return ([...field.options].find((each) => each.defaultSelected) ?? field.options[0])?.value;
  return field.type === "checkbox" ? field.defaultChecked : field.defaultValue;
}

/** Returns false if the field does not offer this value. */
function setValue(field, value) {
  if (field.type === "radio" ? field.value !== value : field.options && ![...field.options].some((each) => each.value === value)) return false;
  if (field.type === "radio" || field.type === "checkbox") field.checked = value !== false;
  else field.value = value;
  return true;
}

function load() {
  try {
    const stored = JSON.parse(sessionStorage.getItem(STORAGE_KEY));
    // A visitor who gives a name is still the same person. One who signs in may not be.
    const own = stored.user ? stored.user === page.user : !("account" in page);
    [entries, focusedKey] = own ? [stored.entries, stored.focusedKey] : [{}, null];
  } catch {
    // Nothing is stored, or a private window refuses storage.
  }
}

function save() {
  if (!started) return;
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify({ user: page.user, entries, focusedKey }));
  } catch {
    // Without storage, entries still outlast pushes.
  }
}

function record(field) {
  const [key, value, shown] = [keyOf(field), valueOf(field), defaultOf(field)];
  // A refused form comes back with the typed values as its defaults, so an equal default alone does not end an entry.
  const { base = shown, query = location.search } = entries[key] ?? {};
  if (value === shown && value === base) delete entries[key];
  else entries[key] = { value, base, query, version: field.dataset.version, seat: liftedSeat };
}

/** Records the field's value. With `saved`, the server now has the field's default value. */
export function keepInput(field, { saved = false } = {}) {
  if (saved) delete entries[keyOf(field)];
  record(field);
  save();
}

/** Returns the fields that it changed. */
function restore() {
  if (!Object.keys(entries).length) return [];
  const restored = allFields().filter((field) => {
    const entry = entries[keyOf(field)];
    if (!entry || entry.value === valueOf(field) || !setValue(field, entry.value)) return false;
    if (entry.version) field.dataset.version = entry.version;
    return true;
  });
  for (const field of restored) {
    field.closest("details")?.setAttribute("open", "");
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
  return restored;
}

function markSent(form) {
  for (const field of fieldsOf(form)) {
    const entry = entries[keyOf(field)];
    if (entry) entry.sent = true;
  }
  save();
}

function settleSent(accepted) {
  for (const [key, entry] of Object.entries(entries)) {
    if (entry.sent && accepted) delete entries[key];
    else delete entry.sent;
  }
  save();
}

/** A link that fills in a field, such as "Rewind to here", is a newer choice than the field's entry. */
function dropOverriddenByLink() {
  for (const field of allFields()) {
    const entry = entries[keyOf(field)];
    if (entry && entry.query !== location.search && new URLSearchParams(location.search).has(field.name)) delete entries[keyOf(field)];
  }
}

/** A restored setting would pass for a saved one, so its form says that it is not. */
function showUnsavedNotes(restored) {
  const settings = restored.filter((field) => field.form?.matches("[data-settings]"));
  for (const form of new Set(settings.map((field) => field.form))) {
    const note = Object.assign(document.createElement("p"), { className: "unsaved-note", textContent: page.unsaved });
    note.append(Object.assign(document.createElement("button"), { type: "reset", className: "button", textContent: page.discard }));
    const heading = form.querySelector(":scope > h2");
    if (heading) heading.after(note);
    else form.prepend(note);
  }
}

/** Tells the server which settings were left alone, so that it keeps what another device has saved for them. */
function listUnchanged({ target, formData }) {
  // A refused form's defaults are not the stored values.
  if (!target.matches("[data-settings]") || "refused" in page) return;
  const isUnchanged = (field) => !entries[keyOf(field)] && valueOf(field) === defaultOf(field);
  const names = fieldsOf(target).filter(isUnchanged).flatMap((field) => [
    ...(namesakes(field).every(isUnchanged) ? [field.name] : []),
    ...(field.type === "checkbox" ? [`${field.name}=${field.value}`] : []),
  ]);
  formData.set("unchanged", [...new Set(names)].join(" "));
}

function restoreFocus(restored) {
  const field = restored.find((each) => keyOf(each) === focusedKey);
  if (!field || "refused" in page) return;
  const panel = field.closest('[role="tabpanel"]');
  if (panel) document.querySelector(`[aria-controls="${panel.id}"]`).click();
  field.focus({ preventScroll: true });
}

function dropEntriesOfOtherSeats() {
  const room = location.pathname.match(/^\/rooms\/\w+/)?.[0];
  for (const [key, entry] of Object.entries(entries)) {
    if (room && key.startsWith(room) && entry.seat && entry.seat !== liftedSeat) delete entries[key];
  }
}

function start() {
  load();
  dropEntriesOfOtherSeats();
  started = true;
  const cameBack = navigation?.type === "back_forward";
  // After a network error, the form's page is reached by going back or reloading, and nothing was accepted.
  settleSent(!("refused" in page) && (navigation?.type === "navigate" || navigation?.redirectCount > 0));
  if (!("refused" in page)) dropOverriddenByLink();
  for (const field of allFields().filter((each) => each.matches("textarea, input:not([type=radio], [type=checkbox])") && each.value !== each.defaultValue)) {
    // On going back, the browser refills fields itself, even for another user. Otherwise this was typed while loading.
    if (cameBack) field.value = field.defaultValue;
    else record(field);
  }
  const restored = restore();
  showUnsavedNotes(restored);
  restoreFocus(restored);
  save();
}

function listen() {
  // The other scripts must be listening when a field is restored, and the browser must have done its own refilling.
  if (navigation?.type === "back_forward") addEventListener("pageshow", () => setTimeout(start), { once: true });
  else document.addEventListener("DOMContentLoaded", start);
  addEventListener("pageshow", (event) => event.persisted && (load(), save()));
  addEventListener("pagehide", () => {
    focusedKey = isKept(document.activeElement ?? {}) ? keyOf(document.activeElement) : null;
    save();
  });
  addEventListener("input", ({ target }) => started && isKept(target) && keepInput(target));
  // A button with an action of its own, such as "Send a test", does not save the form.
  addEventListener("submit", (event) => event.defaultPrevented || event.submitter?.hasAttribute("formaction") || markSent(event.target));
  addEventListener("formdata", listUnchanged);
  addEventListener("reset", ({ target }) => {
    for (const field of fieldsOf(target)) delete entries[keyOf(field)];
    save();
    setTimeout(() => target.querySelector(".unsaved-note")?.remove());
  });
  document.addEventListener("regions-updated", restore);
  document.addEventListener("htmx:beforeRequest", ({ target }) => target.matches("form") && markSent(target));
  document.addEventListener("htmx:sendError", () => settleSent(false));
  document.addEventListener("htmx:afterSwap", ({ target, detail }) => {
    if (!detail.xhr) return;
    settleSent(detail.xhr.status < 400 && !target.querySelector(".problem"));
    restore();
  });
}

// A page in a frame shares its parent's storage, and would overwrite the parent's entries.
if (page && window === top) listen();
