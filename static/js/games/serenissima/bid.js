// The bid stepper. Nothing is sent until the player seals the bid.

document.addEventListener("click", (event) => {
  const raise = event.target.closest("[data-raise]")?.dataset.raise;
  if (!raise) return;
  const bid = document.getElementById("bid");
  const figure = bid.querySelector("output span");
  figure.textContent = Math.max(0, Math.min(Number(figure.textContent) + Number(raise), Number(bid.dataset.most)));
  bid.querySelector('[name="move"]').value = `bid ${figure.textContent}`;
});
