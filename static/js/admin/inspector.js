// The inspector: its tabs, and stepping through a game's log. The URL always names the row that is shown.
import { request } from "../request.js";
import { initTabs } from "../tabs.js";

// A form that was sent from a tab returns to it through the `tab` query parameter.
const tabs = [...document.querySelectorAll("[data-tab]")];
const select = initTabs(tabs);
select(tabs.find((tab) => tab.dataset.tab === new URLSearchParams(location.search).get("tab")) ?? tabs[0]);

const slider = document.getElementById("scrub");
const live = document.body.hasAttribute("ws-connect");
const step = () => document.getElementById("step").dataset;
let loading = false;
let urlTimer;

function urlFor(base, seq) {
  const url = new URL(base, location);
  for (const name of ["move", "live", "tab", "rows"]) url.searchParams.delete(name);
  url.searchParams.set("seq", seq);
  return url;
}

function markRow() {
  document.querySelector("#rows [aria-current]")?.removeAttribute("aria-current");
  const row = document.querySelector(`[data-row="${step().seq}"]`);
  const list = row?.closest(".scroll");
  row?.setAttribute("aria-current", "true");
  if (!row) return;
  // Not `scrollIntoView`, which on a phone would scroll the table out of sight.
  const hidden = row.offsetTop < list.scrollTop || row.offsetTop + row.offsetHeight > list.scrollTop + list.clientHeight;
  if (hidden) list.scrollTop = row.offsetTop - list.clientHeight / 2;
}

function updateUrls() {
  const here = urlFor(document.body.dataset.home, step().seq);
  for (const link of document.querySelectorAll(".viewpoints a")) link.href = urlFor(link.href, step().seq);
  for (const link of document.querySelectorAll("a[hreflang]")) link.search = new URLSearchParams({ then: here.pathname + here.search });
  // Debounced, because browsers limit how often the URL may change.
  clearTimeout(urlTimer);
  urlTimer = setTimeout(() => history.replaceState(null, "", here), 150);
}

/** Follows the slider, skipping the rows that it passes while one is loading. */
async function loadSelectedRow() {
  if (loading) return;
  loading = true;
  while (step().seq !== slider.value || step().part !== "0") {
    const url = urlFor(document.body.dataset.home, slider.value);
    // Without `shown`, the answer has every region, with the right page of the log.
    if (step().part === "0" && document.getElementById(`row-${step().seq}`)) url.searchParams.set("shown", step().seq);
    if (await request(url)) continue;
    slider.value = step().seq;
    break;
  }
  loading = false;
  updateUrls();
}

function show(seq) {
  slider.value = seq;
  if (live) location.assign(urlFor(document.body.dataset.home, slider.value));
  else loadSelectedRow();
}

// In the middle of a row, the next step is to its end.
const stepBy = (by) => show(slider.valueAsNumber + (by > 0 && step().part !== "0" ? 0 : by));

slider.addEventListener(live ? "change" : "input", () => show(slider.value));
document.addEventListener("click", (event) => {
  const { by, row } = event.target.closest("[data-by], [data-row]")?.dataset ?? {};
  if (!(by || row) || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (by) stepBy(Number(by));
  else show(row);
});
document.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (by && !event.target.matches('input, [role="tab"]') && !event.altKey && !event.metaKey) stepBy(by);
});
document.querySelector(".checks")?.addEventListener("submit", (event) => {
  event.preventDefault();
  request(event.target.action, {});
});
document.addEventListener("regions-updated", () => {
  if (live) slider.value = slider.max = step().last;
  markRow();
});
document.querySelector('[data-tab="log"]').addEventListener("click", markRow);
markRow();
