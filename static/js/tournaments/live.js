// Keeps a tournament's page up to date, and shows its dates in the browser's time zone.
import { reloadIfUpgraded } from "../version.js";

const POLL_MS = 4000;

const dates = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });
const region = () => document.getElementById("tournament");

function showLocalDates() {
  for (const time of region().querySelectorAll("time")) time.textContent = dates.format(new Date(time.dateTime));
}

async function refresh() {
  if (document.hidden) return;
  const { url, layout } = region().dataset;
  try {
    const response = await fetch(url, { headers: { "HX-Request": "true" } });
    if (reloadIfUpgraded((name) => response.headers.get(name)) || response.status !== 200) return;
    htmx.swap(document.body, await response.text(), { swapStyle: "none", settleDelay: 0 });
  } catch {
    // Offline: the page stays as it is.
    return;
  }
  showLocalDates();
  // The forms no longer fit. Loading the address anew, unlike a reload, never sends a refused form again.
  if (region().dataset.layout !== layout) location.replace(url.replace(/\/live\?.*/, location.search));
}

async function poll() {
  await refresh();
  setTimeout(poll, POLL_MS);
}

showLocalDates();
setTimeout(poll, POLL_MS);
document.addEventListener("visibilitychange", refresh);
