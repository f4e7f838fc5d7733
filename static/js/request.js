// Sends a request whose response is page regions, or a toast that says why it was refused.
import { showToast } from "./toast.js";

const TIMEOUT_MS = 20000;

/** Whether the socket delivered a newer game state while this response was on its way. */
function isStale(html) {
  const seq = html.match(/<input id="page-seq"[^>]* value="(\d+)"/)?.[1];
  return Number(seq) < Number(document.getElementById("page-seq")?.value);
}

/** Posts the values if there are any, else gets. Resolves to whether it succeeded. */
export async function request(url, values) {
  const posting = values ? { method: "POST", body: new URLSearchParams(values), keepalive: true } : {};
  let response, html;
  try {
    response = await fetch(url, { ...posting, headers: { "HX-Request": "true" }, signal: AbortSignal.timeout(TIMEOUT_MS) });
    html = await response.text();
  } catch {
    response = null;
  }
  if (response?.headers.has("HX-Refresh")) location.replace(document.body.dataset.home);
  // A proxy's error page holds no regions.
  if (html?.includes("hx-swap-oob")) {
    if (!isStale(html)) htmx.swap(document.body, html, { swapStyle: "none", settleDelay: 0 });
  } else if (!response?.ok) showToast(document.body.dataset.unsent);
  document.dispatchEvent(new Event("regions-updated"));
  return response?.ok ?? false;
}
