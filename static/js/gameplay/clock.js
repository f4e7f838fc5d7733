// Counts down to each `data-until`. Deadlines are in site time, which stops during an outage, so it comes from the server.

const MINUTE = 60, HOUR = 3600, DAY = 86400;
const URGENT_SECONDS = 20;
const RESYNC_MS = 60000;
const CLOCK_JUMP_MS = 1000;
const mySeat = document.body.dataset.seat;
// Count the server's time from the start of the request, so that a slow response never shows too much time left.
const askedAt = performance.getEntriesByType("navigation")[0]?.requestStart ?? 0;
let serverOffset = document.body.dataset.time - askedAt / 1000;
let syncedAt = performance.now();
let wallOffset = Date.now() - performance.now();

const formatUnit = (unit, number) =>
  new Intl.NumberFormat(document.documentElement.lang, { style: "unit", unit, unitDisplay: "narrow" }).format(number);

function formatDuration(seconds) {
  if (seconds < HOUR) return `${Math.floor(seconds / MINUTE)}:${String(Math.floor(seconds % MINUTE)).padStart(2, "0")}`;
  return seconds < 2 * DAY - HOUR / 2 ? formatUnit("hour", Math.round(seconds / HOUR)) : formatUnit("day", Math.round(seconds / DAY));
}

// A game clock shows every second, however much is left.
function formatClock(seconds) {
  if (seconds < HOUR) return formatDuration(seconds);
  return `${Math.floor(seconds / HOUR)}:${formatDuration(seconds % HOUR).padStart(5, "0")}`;
}

async function sync() {
  if (!document.querySelector("[data-until]")) return;
  const askedAt = (syncedAt = performance.now());
  const answer = await fetch("/time").then((response) => response.ok && response.text(), () => false);
  if (answer) serverOffset = answer - askedAt / 1000;
}

function render() {
  const now = performance.now() / 1000 + serverOffset;
  const { bankWords, holidayWords } = document.body.dataset;
  for (const timer of document.querySelectorAll(".game-clock")) {
    const left = Math.max(0, timer.dataset.left ?? timer.dataset.until - now);
    timer.querySelector("b").textContent = formatClock(Math.ceil(left));
    timer.classList.toggle("urgent", "until" in timer.dataset && left < MINUTE);
  }
  for (const timer of document.querySelectorAll("[data-until]:not(.game-clock)")) {
    const left = Math.max(0, timer.dataset.until - now);
    const bank = Number(timer.dataset.bank ?? 0);
    const onBank = left <= bank;
    timer.querySelector("b").textContent = formatDuration(Math.ceil(onBank ? left : left - bank));
    timer.classList.toggle("urgent", onBank || left < URGENT_SECONDS);
    const detail = timer.querySelector("small");
    if (!detail || !(bank || timer.dataset.back > now)) continue;
    detail.textContent = timer.dataset.back > now ? holidayWords : onBank ? bankWords : `+${formatDuration(bank)}`;
    detail.title = bankWords;
  }
  // Show one clock: the user's own, or else the first to run out.
  const clocks = [...document.querySelectorAll("#clock > *")].sort((a, b) => a.dataset.until - b.dataset.until);
  const shown = clocks.find((each) => each.dataset.seat === mySeat) ?? clocks[0];
  for (const each of clocks) each.hidden = each !== shown;
  // The countdown ignores the device's wall clock, which may be set. But `performance.now()` can stop while the device
  // sleeps, so ask the server when the two part.
  if (Math.abs(Date.now() - performance.now() - wallOffset) > CLOCK_JUMP_MS) {
    wallOffset = Date.now() - performance.now();
    syncedAt = -Infinity;
  }
  if (performance.now() - syncedAt > RESYNC_MS && !document.hidden) sync();
}

document.addEventListener("htmx:wsOpen", sync);
document.addEventListener("regions-updated", render);
setInterval(render, 250);
render();
