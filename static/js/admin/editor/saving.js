// Saves the draft shortly after each change. The server takes a save only on top of the version that this tab knows.
import { KEY_HEADER, newKey } from "../../idempotency.js";
import { PAGE_USER_HEADER } from "../../page_user.js";

const DELAY_MS = 350;
const RETRY_MS = 3000;
const TIMEOUT_MS = 20000;

const { path, toml, state: firstState } = document.getElementById("editor").dataset;
const status = document.getElementById("save-status");
const conflict = document.getElementById("conflict");
// What the server last said about the saved draft. A `draft-saved` event announces each new one.
export let state = JSON.parse(firstState);
let readText, savedText, timer;
// A save without an answer may have arrived, so it is sent again before any newer text.
let unanswered = null;
let saving = null;
let leaving = false;

const isSaved = () => unanswered === null && readText() === savedText;

/** Resolves to null if the server gave no answer of its own. */
async function post(url, values, headers = {}) {
  try {
    const body = new URLSearchParams({ ...values, game: state.game, is_toml: toml });
    const response = await fetch(url, { method: "POST", body, headers: { "HX-Request": "true", ...PAGE_USER_HEADER, ...headers }, signal: AbortSignal.timeout(TIMEOUT_MS) });
    if (response.status >= 500 || response.status === 429) return null;
    if (response.headers.get("content-type") === "application/json" && response.ok) return await response.json();
    // A refusal comes as a toast.
    const refused = new DOMParser().parseFromString(await response.text(), "text/html").getElementById("toast")?.textContent ?? "";
    return { refused, isConflict: [404, 409].includes(response.status) };
  } catch {
    return null;
  }
}

function showStatus(name) {
  status.textContent = status.dataset[name];
  status.classList.toggle("unsaved", name === "unsaved" || name === "offline");
}

function showRefusal({ refused, isConflict }) {
  showStatus("unsaved");
  document.getElementById("conflict-cause").textContent = refused;
  document.getElementById("keep-both").hidden = !isConflict;
  conflict.hidden = false;
}

async function saveAll() {
  while (!isSaved()) {
    unanswered ??= readText();
    const [text, answer] = [unanswered, await post(`${path}/save`, { text: unanswered, version: state.version })];
    if (answer === null) {
      showStatus("offline");
      timer = setTimeout(save, RETRY_MS);
      return false;
    }
    unanswered = null;
    if ("refused" in answer) {
      showRefusal(answer);
      return false;
    }
    [state, savedText, conflict.hidden] = [answer, text, true];
    for (const field of document.querySelectorAll('[name="version"]')) field.value = state.version;
    document.dispatchEvent(new Event("draft-saved"));
  }
  if (conflict.hidden) showStatus("saved");
  return true;
}

/** Saves at once. Resolves to whether the server has everything. */
export function save() {
  clearTimeout(timer);
  saving ??= saveAll().finally(() => (saving = null));
  return saving;
}

export function saveSoon() {
  if (conflict.hidden && unanswered === null) showStatus("saving");
  clearTimeout(timer);
  timer = setTimeout(save, DELAY_MS);
}

async function saveAsNewDraft(key) {
  const answer = await post("/admin/drafts/copy", { text: readText() }, { [KEY_HEADER]: key });
  if (answer === null) showStatus("unsaved");
  else if ("refused" in answer) showRefusal(answer);
  else {
    leaving = true;
    location.assign(answer.path + location.hash);
  }
}

/** Holds the event back until the draft is saved, and then calls `repeat`. */
function afterSaving(event, repeat) {
  if (isSaved()) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  save().then((saved) => saved && repeat());
}

/** `read` returns the draft's present text. */
export function startSaving(read) {
  [readText, savedText] = [read, read()];
  const copyKey = newKey();
  document.getElementById("keep-both").addEventListener("click", () => saveAsNewDraft(copyKey));
  document.getElementById("drop-mine").addEventListener("click", () => {
    leaving = true;
    history.replaceState(null, "", path + location.hash);
    location.reload();
  });
  addEventListener("submit", (event) => afterSaving(event, () => event.target.requestSubmit()), { capture: true });
  addEventListener("click", (event) => {
    const control = event.target.closest("a[href], [data-open], [data-needs-playable]");
    if (control && conflict.hidden && !event.ctrlKey && !event.metaKey) afterSaving(event, () => control.click());
  }, { capture: true });
  document.addEventListener("visibilitychange", save);
  addEventListener("beforeunload", (event) => {
    if (leaving || isSaved()) return;
    save();
    event.preventDefault();
  });
}
