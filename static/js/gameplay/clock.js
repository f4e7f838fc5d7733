// Counts down to each `data-until`. Those are in site time, which the server tells, since it stands still in an outage.

const MINUTE = 60, HOUR = 3600, DAY = 86400;
const URGENT_SECONDS = 20;
const RESYNC_MS = 60000;
const mySeat = document.body.dataset.seat;
// The server's time counts from when it was asked for, so that a slow answer never shows more time than there is.
const askedAt = performance.timeOrigin + (performance.getEntriesByType("navigation")[0]?.requestStart ?? 0);
let ahead = document.body.dataset.time - askedAt / 1000;
let syncedAt = Date.now();

const amount = (unit, number) =>
  new Intl.NumberFormat(document.documentElement.lang, { style: "unit", unit, unitDisplay: "narrow" }).format(number);

function span(seconds) {
  if (seconds < HOUR) return `${Math.floor(seconds / MINUTE)}:${String(Math.floor(seconds % MINUTE)).padStart(2, "0")}`;
  return seconds < 2 * DAY - HOUR / 2 ? amount("hour", Math.round(seconds / HOUR)) : amount("day", Math.round(seconds / DAY));
}

async function sync() {
  if (!document.querySelector("[data-until]")) return;
  const askedAt = (syncedAt = Date.now());
  const answer = await fetch("/time").then((response) => response.ok && response.text(), () => false);
  if (answer) ahead = answer - askedAt / 1000;
}

function draw() {
  const now = Date.now() / 1000 + ahead;
  const { bankWords, holidayWords } = document.body.dataset;
  for (const timer of document.querySelectorAll("[data-until]")) {
    const left = Math.max(0, timer.dataset.until - now);
    const bank = Number(timer.dataset.bank ?? 0);
    const onBank = left <= bank;
    timer.querySelector("b").textContent = span(Math.ceil(onBank ? left : left - bank));
    timer.classList.toggle("urgent", onBank || left < URGENT_SECONDS);
    const aside = timer.querySelector("small");
    if (!aside || !(bank || timer.dataset.back > now)) continue;
    aside.textContent = timer.dataset.back > now ? holidayWords : onBank ? bankWords : `+${span(bank)}`;
    aside.title = bankWords;
  }
  // Of several clocks: the reader's own, or else the first to run out.
  const clocks = [...document.querySelectorAll("#clock > *")].sort((a, b) => a.dataset.until - b.dataset.until);
  const shown = clocks.find((each) => each.dataset.seat === mySeat) ?? clocks[0];
  for (const each of clocks) each.hidden = each !== shown;
  if (Date.now() - syncedAt > RESYNC_MS && !document.hidden) sync();
}

document.addEventListener("htmx:wsOpen", sync);
document.addEventListener("regions", draw);
setInterval(draw, 250);
draw();
