// Animates each `data-counter` number up or down to its new value.

const STEP_MS = 60;
const MAX_STEPS = 8;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const states = new WeakMap();

/** Counts the element's text from one value to another. */
export function animateCounter(counter, from, to) {
  clearInterval(states.get(counter)?.timer);
  const steps = reducedMotion.matches ? 1 : Math.min(MAX_STEPS, Math.abs(to - from)) || 1;
  let step = 0;
  const state = { value: to, timer: null };
  const advance = () => {
    const done = step++ >= steps + MAX_STEPS;
    counter.textContent = Math.round(from + ((to - from) * Math.min(step, steps)) / steps);
    counter.classList.toggle("rising", !done && to > from);
    counter.classList.toggle("falling", !done && to < from);
    if (done) clearInterval(state.timer);
  };
  state.timer = setInterval(advance, STEP_MS);
  states.set(counter, state);
  advance();
}

function update() {
  for (const counter of document.querySelectorAll("[data-counter]")) {
    const value = Number(counter.dataset.counter);
    const before = states.get(counter)?.value;
    if (before === undefined) states.set(counter, { value });
    else if (before !== value && !document.body.classList.contains("revealing")) animateCounter(counter, before, value);
  }
}

document.addEventListener("regions-updated", update);
update();
