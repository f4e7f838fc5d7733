// The house rules in a room's form: their fields follow the edition and the variant, and a saved set fills them in.
import { request } from "../request.js";
import { showToast } from "../toast.js";

const NUMBER_PREFIX = "rule.";
const SENT = ["game", "seats", "variant", "edition", "options", "house_rules"];
const section = document.getElementById("house-rules");
const form = section.closest("form");
let refreshing = Promise.resolve();

function values() {
  const chosen = [...new FormData(form)].filter(([name]) => SENT.includes(name) || name.startsWith(NUMBER_PREFIX));
  return [...chosen, ["room", section.dataset.room]];
}

/** One request at a time, so that a slow answer cannot replace a later one. */
function refresh() {
  section.setAttribute("aria-busy", "true");
  const latest = (refreshing = refreshing.then(() => request(`/house-rules?${new URLSearchParams(values())}`)));
  latest.then(() => latest === refreshing && section.removeAttribute("aria-busy"));
}

function fillIn({ ticks = [], numbers = [] }) {
  for (const field of section.querySelectorAll("#rule-fields input")) {
    if (field.type === "checkbox") field.checked = ticks.includes(field.value);
    else field.value = new Map(numbers).get(field.name.slice(NUMBER_PREFIX.length)) ?? "";
    if (field.checked) field.closest("details").open = true;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

async function save() {
  const field = form.elements.set_name;
  if (!(await request("/house-rules/save", [...values(), ["set_name", field.value]]))) return;
  field.value = "";
  field.dispatchEvent(new Event("input", { bubbles: true }));
  showToast(document.getElementById("save-set").dataset.saved);
}

form.addEventListener("input", ({ target }) => ["edition", "variant", "seats"].includes(target.name) && refresh());

section.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.rules) fillIn(JSON.parse(button.dataset.rules));
  else if (button?.dataset.deleteSet) request("/house-rules/delete", { game: form.elements.game.value, set_name: button.dataset.deleteSet });
  else if (button?.id === "save-set") save();
});

// Enter in the set's name would otherwise send the whole form.
form.elements.set_name?.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  save();
});
