// Figures count up or down to their new value.

const STEP_MS = 60;
const MOST_STEPS = 8;
const still = matchMedia("(prefers-reduced-motion: reduce)");
const known = new WeakMap();

/** Shows a figure's way from one value to another. */
export function tick(figure, from, to) {
  clearInterval(known.get(figure)?.timer);
  const steps = still.matches ? 1 : Math.min(MOST_STEPS, Math.abs(to - from)) || 1;
  let step = 0;
  const state = { value: to, timer: null };
  const advance = () => {
    const done = step++ >= steps + MOST_STEPS;
    figure.textContent = Math.round(from + ((to - from) * Math.min(step, steps)) / steps);
    figure.classList.toggle("rising", !done && to > from);
    figure.classList.toggle("falling", !done && to < from);
    if (done) clearInterval(state.timer);
  };
  state.timer = setInterval(advance, STEP_MS);
  known.set(figure, state);
  advance();
}

function update() {
  for (const figure of document.querySelectorAll("[data-tick]")) {
    const value = Number(figure.dataset.tick);
    const before = known.get(figure)?.value;
    if (before === undefined) known.set(figure, { value });
    else if (before !== value && !document.body.classList.contains("revealing")) tick(figure, before, value);
  }
}

document.addEventListener("regions", update);
update();
