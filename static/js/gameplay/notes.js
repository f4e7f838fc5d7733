// Autosaves private notes, one request at a time so that older text never overwrites newer text.
// Each request names the version that it replaces. If another device has saved since, the player sees both texts.
import { keepInput } from "../unsent_input.js";
import { request } from "../request.js";
import { clearToast } from "../toast.js";

const DEBOUNCE_MS = 700;
const form = document.querySelector(".notes");
const field = form?.elements.text;
const status = form?.querySelector("output");
const conflict = document.getElementById("notes-conflict");
let unsaved = false;
let saving = false;
let timer;

/** The notes that the server had when it last answered. */
function storedNotes() {
  const { textContent, dataset } = document.getElementById("stored-notes");
  return { text: textContent, version: dataset.version };
}

/** Makes the field's text an edit of this stored text. */
function rebase({ text, version }) {
  const { value } = field;
  field.defaultValue = text;
  if (field.value !== value) field.value = value;
  field.dataset.version = version;
  keepInput(field, { saved: true });
}

async function save() {
  if (!unsaved || saving || !conflict.hidden) return;
  const [text, version, known] = [field.value, field.dataset.version, document.getElementById("stored-notes")];
  saving = true;
  const done = await request(form.action, { text, version });
  saving = false;
  if (done) {
    rebase({ text, version: storedNotes().version });
    unsaved = field.value !== text;
    if (!unsaved) status.textContent = status.dataset.saved;
    return save();
  }
  // Only a conflict is refused with the stored notes.
  if (known.isConnected) return;
  conflict.hidden = false;
  // This page's own text may have been saved without an answer, and then nothing would be lost.
  if (storedNotes().text && field.value.startsWith(storedNotes().text)) resolve("mine");
}

function resolve(choice) {
  const stored = storedNotes();
  if (choice !== "mine") field.value = choice === "both" ? `${stored.text}\n\n${field.value}` : stored.text;
  rebase(stored);
  conflict.hidden = true;
  clearToast();
  save();
}

if (form) {
  form.addEventListener("input", () => {
    unsaved = true;
    status.textContent = status.dataset.unsaved;
    clearTimeout(timer);
    timer = setTimeout(save, DEBOUNCE_MS);
  });
  conflict.addEventListener("click", ({ target }) => target.dataset.keep && resolve(target.dataset.keep));
  form.addEventListener("focusout", save);
  for (const name of ["visibilitychange", "htmx:wsOpen"]) document.addEventListener(name, save);
  addEventListener("online", save);
}
