// The notification settings page: suggests the browser's time zone, and detects the service of a pasted webhook URL.
import { keepInput } from "../unsent_input.js";
import { zone } from "./time_zone.js";
import "./push.js";

const zones = document.querySelector("select[name=zone]");
const offer = document.getElementById("other-zone");
if ([...zones.options].some((option) => option.value === zone) && zones.value !== zone) {
  const button = offer.firstElementChild;
  button.textContent = button.dataset.text.replace("%", zone.replaceAll("_", " "));
  button.addEventListener("click", () => {
    zones.value = zone;
    keepInput(zones);
    offer.hidden = true;
    zones.focus();
  });
  if ("guess" in zones.dataset) zones.value = zone;
  else offer.hidden = false;
}

document.querySelector("input[name=url]").addEventListener("input", ({ target, isTrusted }) => {
  const service = target.value.match(/^https?:\/\/[^/]*(discord|slack|ntfy)/)?.[1];
  // A restored address comes with its own choice of service.
  if (!service || !isTrusted) return;
  target.form.elements.form.value = service;
  keepInput(target.form.elements.form[0]);
});
