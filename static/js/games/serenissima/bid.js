// The bid stepper. Nothing is sent until the player seals the bid. The amount is in a field, so it survives a reload.
import { keepInput } from "../../unsent_input.js";

const amountField = () => document.querySelector("#bid input");

function showBid() {
  const field = amountField();
  if (!field) return;
  const amount = Math.min(field.valueAsNumber, Number(field.max));
  document.querySelector("#bid output span").textContent = amount;
  document.querySelector('#bid [name="move"]').value = `bid ${amount}`;
}

document.addEventListener("click", (event) => {
  const raise = event.target.closest("[data-raise]")?.dataset.raise;
  if (!raise) return;
  const field = amountField();
  field.value = Math.max(0, Math.min(field.valueAsNumber + Number(raise), Number(field.max)));
  keepInput(field);
  showBid();
});
for (const name of ["input", "regions-updated"]) document.addEventListener(name, showBid);
