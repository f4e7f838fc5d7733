// Copying a link. The clipboard API needs HTTPS or localhost, so a home network gets the older way.
import { showNotice } from "./toast.js";

async function copy(field) {
  field.select();
  field.setSelectionRange(0, field.value.length);
  if (!navigator.clipboard) return document.execCommand("copy");
  return navigator.clipboard.writeText(field.value).then(() => true, () => document.execCommand("copy"));
}

document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  if (!(await copy(document.getElementById(button.dataset.copy)))) return showNotice(button.dataset.failed);
  const label = button.querySelector("span");
  if (!label) return showNotice(button.dataset.done);
  button.dataset.label ??= label.textContent;
  label.textContent = button.dataset.done;
  setTimeout(() => (label.textContent = button.dataset.label), 2000);
});
