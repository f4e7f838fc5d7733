// Copies a link. The clipboard API needs HTTPS or localhost, so plain HTTP falls back to `execCommand`.
import { showToast } from "./toast.js";

async function copy(field) {
  field.select();
  field.setSelectionRange(0, field.value.length);
  if (!navigator.clipboard) return document.execCommand("copy");
  return navigator.clipboard.writeText(field.value).then(() => true, () => document.execCommand("copy"));
}

document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  if (!(await copy(document.getElementById(button.dataset.copy)))) return showToast(button.dataset.failed);
  const label = button.querySelector("span");
  if (!label) return showToast(button.dataset.done);
  button.dataset.label ??= label.textContent;
  label.textContent = button.dataset.done;
  setTimeout(() => (label.textContent = button.dataset.label), 2000);
});
