// Closes the panel of the latest battle. It stays closed until the next one, also when the server sends it again.

const panel = () => document.getElementById("battle");
const signature = () => `${document.getElementById("round").dataset.round} ${panel().innerHTML}`;
let closed = null;

document.addEventListener("click", (event) => {
  if (!event.target.closest("#battle button")) return;
  closed = signature();
  panel().hidden = true;
  document.querySelector("#prompt, #scrub")?.focus({ preventScroll: true });
});
document.addEventListener("regions-updated", () => {
  if (signature() === closed) panel().hidden = true;
  else closed = null;
});
