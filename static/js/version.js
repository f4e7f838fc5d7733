// Reloads the page when the server has been upgraded, since new markup may not work with the old scripts.

const VERSION_HEADER = "X-Page-Version";
export const pageVersion = document.documentElement.dataset.version;
let reloading = false;

/** Loads the page by GET, even if it is the answer to a form. */
export function reloadPage() {
  // A second call would start the load over.
  if (reloading) return;
  reloading = true;
  document.dispatchEvent(new Event("reloading"));
  location.replace(document.body.dataset.home ?? location.pathname + location.search);
}

/** Takes a function that reads a header of a response, and returns whether the page is being reloaded. */
export function reloadIfUpgraded(header) {
  const upgraded = (header(VERSION_HEADER) ?? pageVersion) !== pageVersion;
  if (upgraded) reloadPage();
  return upgraded;
}

document.addEventListener("htmx:beforeSwap", (event) => {
  if (reloadIfUpgraded((name) => event.detail.xhr.getResponseHeader(name))) event.preventDefault();
});
