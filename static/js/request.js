// Sends a request whose response is page regions, or a toast that says why it was refused.
import { KEY_HEADER, newKey } from "./idempotency.js";
import { PAGE_USER_HEADER } from "./page_user.js";
import { showToast } from "./toast.js";
import { reloadIfUpgraded, reloadPage } from "./version.js";

const TIMEOUT_MS = 20000;
// By URL: the key of a post that has no answer yet. Sending the same values again reuses it.
const unanswered = new Map();

/** Whether the socket delivered a newer game state while this response was on its way. */
function isStale(html) {
  const seq = html.match(/<input id="page-seq"[^>]* value="(\d+)"/)?.[1];
  return Number(seq) < Number(document.getElementById("page-seq")?.value);
}

/** Shows the server's answer, and resolves to its response. Resolves to null if there was no answer. */
export async function exchange(url, values, headers = {}) {
  const posting = values ? { method: "POST", body: new URLSearchParams(values), keepalive: true } : {};
  let response, html;
  try {
    response = await fetch(url, { ...posting, headers: { "HX-Request": "true", ...PAGE_USER_HEADER, ...headers }, signal: AbortSignal.timeout(TIMEOUT_MS) });
    html = await response.text();
  } catch {
    return null;
  }
  if (reloadIfUpgraded((name) => response.headers.get(name))) return response;
  if (response.headers.has("HX-Refresh")) reloadPage();
  // A proxy's error page holds no regions.
  if (html.includes("hx-swap-oob")) {
    if (!isStale(html)) htmx.swap(document.body, html, { swapStyle: "none", settleDelay: 0 });
  } else if (!response.ok) return null;
  document.dispatchEvent(new Event("regions-updated"));
  return response;
}

/** Posts the values if there are any, else gets. Resolves to whether it succeeded. */
export async function request(url, values) {
  if (values && !unanswered.has(url)) unanswered.set(url, newKey());
  const response = await exchange(url, values, values ? { [KEY_HEADER]: unanswered.get(url) } : {});
  if (response) unanswered.delete(url);
  else showToast(document.body.dataset.unsent);
  return response?.ok ?? false;
}
