// The check boxes of the table's menu.
import { recall, remember } from "../storage.js";

export function preference(name) {
  return document.querySelector(`[data-preference="${name}"]`);
}

for (const box of document.querySelectorAll("[data-preference]")) {
  box.checked = recall(box.dataset.preference) === true;
  box.addEventListener("change", () => remember(box.dataset.preference, box.checked));
}
