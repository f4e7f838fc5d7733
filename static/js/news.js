// The user's news at the top of the page: fetches new items, and dismisses one without leaving the page.
import { request } from "./request.js";
import { reloadIfUpgraded } from "./version.js";

const POLL_MS = 30000;

const news = document.getElementById("news");

async function refresh() {
  if (document.hidden) return;
  try {
    const response = await fetch("/news", { headers: { "HX-Request": "true" } });
    if (reloadIfUpgraded((name) => response.headers.get(name))) return;
    if (response.ok) htmx.swap(document.body, await response.text(), { swapStyle: "none", settleDelay: 0 });
  } catch {
    // Offline: the news stays as it is.
  }
}

news.addEventListener("submit", (event) => {
  event.preventDefault();
  request(event.target.action, {});
});
setInterval(refresh, POLL_MS);
document.addEventListener("visibilitychange", refresh);
