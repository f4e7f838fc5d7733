// Autosaves private notes, one request at a time so that older text never overwrites newer text.
import { request } from "../request.js";

const DEBOUNCE_MS = 700;
const form = document.querySelector(".notes");
let saved = form?.elements.text.value;
let saving = false;
let timer;

async function save() {
  const text = form.elements.text.value;
  const status = form.querySelector("output");
  if (saving) return;
  saving = true;
  const done = text === saved || (await request(form.action, { text }));
  saving = false;
  if (!done) return;
  saved = text;
  if (form.elements.text.value === saved) status.textContent = status.dataset.saved;
  else save();
}

if (form) {
  form.addEventListener("input", () => {
    const status = form.querySelector("output");
    status.textContent = status.dataset.unsaved;
    clearTimeout(timer);
    timer = setTimeout(save, DEBOUNCE_MS);
  });
  form.addEventListener("focusout", save);
  for (const name of ["visibilitychange", "htmx:wsOpen"]) {
    document.addEventListener(name, () => form.elements.text.value !== saved && save());
  }
}
