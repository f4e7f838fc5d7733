// Keeps the page's socket alive. htmx's extension opens it and swaps what arrives, but it backs off for
// up to a minute, gives up after some close codes, and cannot tell a dead socket from a quiet one.
// Where WebSockets are blocked, updates come over HTTP instead.
import { HttpSocket } from "./http_socket.js";
import { pageVersion, reloadPage } from "./version.js";

const HEARTBEAT_MS = 15000;
const ANSWER_TIMEOUT_MS = 5000;
const WAKE_TIMEOUT_MS = 1200;
const MAX_BACKOFF_MS = 3000;
const OFFLINE_AFTER_MS = 800;
const PROBE_MS = 60000;
const NEVER_MS = 2 ** 31 - 1;
const ACCESS_CHANGED = 4001;
const STRIKES_FOR_HTTP = 2;

let socket = null;
let reconnect = null;
let failures = 0;
let answerDue = Infinity;
let retryTimer, answerTimer, offlineTimer, probeTimer;
// Counts the WebSockets in a row that delivered nothing. One that did not even open counts twice.
let strikes = 0;

const isHttp = () => socket instanceof HttpSocket;

/** Sends over the WebSocket; false if there is none. */
export function send(message) {
  if (isHttp() || socket?.readyState !== WebSocket.OPEN) return false;
  socket.send(JSON.stringify(message));
  expectAnswer(ANSWER_TIMEOUT_MS);
  return true;
}

/** Starts the answer timeout. It never extends a running one, or repeated clicks would delay the reconnect. */
function expectAnswer(timeout) {
  if (performance.now() + timeout >= answerDue) return;
  stopExpecting();
  answerDue = performance.now() + timeout;
  answerTimer = setTimeout(reopen, timeout);
}

function stopExpecting() {
  clearTimeout(answerTimer);
  answerDue = Infinity;
}

function reopen() {
  clearTimeout(retryTimer);
  stopExpecting();
  showOfflineSoon();
  document.dispatchEvent(new Event("disconnected"));
  // htmx gives out `reconnect` only with an open or close event, so close the socket to get it.
  if (reconnect) reconnect();
  else socket.close();
}

function showOfflineSoon() {
  offlineTimer ??= setTimeout(() => (document.getElementById("offline").hidden = false), OFFLINE_AFTER_MS);
}

function checkConnection() {
  if (!socket || document.hidden || (isHttp() && socket.readyState !== WebSocket.CLOSED)) return;
  if (send({ do: "ping" })) expectAnswer(WAKE_TIMEOUT_MS);
  else if (reconnect) reopen();
}

/** Goes back to a WebSocket once one gets through: the server may only have been restarting. */
function probeWebSocket(url) {
  const probe = new WebSocket(url);
  probe.onmessage = () => {
    probe.onmessage = null;
    probe.close();
    if (isHttp()) reopen();
  };
  probeTimer = setTimeout(() => {
    probe.close();
    probeWebSocket(url);
  }, PROBE_MS);
}

htmx.config.wsReconnectDelay = () => NEVER_MS;
htmx.createWebSocket = (address) => {
  const url = new URL(address);
  url.searchParams.set("version", pageVersion);
  // The first socket need not repeat what came with the page. By a later one, the page may have changed.
  if (!socket && document.body.dataset.checksums) url.searchParams.set("has", document.body.dataset.checksums);
  clearTimeout(probeTimer);
  if (socket) {
    socket.onopen = socket.onclose = socket.onerror = null;
    socket.close();
  }
  if (strikes >= STRIKES_FOR_HTTP && !isHttp()) {
    socket = new HttpSocket(url.href);
    socket.addEventListener("message", () => probeWebSocket(url), { once: true });
    return socket;
  }
  strikes += 2;
  socket = new WebSocket(url);
  socket.addEventListener("open", () => strikes--);
  socket.addEventListener("message", () => (strikes = 0), { once: true });
  expectAnswer(ANSWER_TIMEOUT_MS);
  return socket;
};

document.addEventListener("htmx:wsOpen", (event) => {
  reconnect = event.detail.socketWrapper.reconnect;
  failures = 0;
  clearTimeout(offlineTimer);
  offlineTimer = null;
  document.getElementById("offline").hidden = true;
  document.body.dataset.connected = "";
});

document.addEventListener("htmx:wsClose", (event) => {
  // The user's access has changed. Load the page again, which explains how.
  if (event.detail.event.code === ACCESS_CHANGED) return reloadPage();
  reconnect = event.detail.socketWrapper.reconnect;
  delete document.body.dataset.connected;
  stopExpecting();
  showOfflineSoon();
  const backOff = Math.min(MAX_BACKOFF_MS, 250 * 2 ** failures++);
  retryTimer = setTimeout(reopen, backOff * (0.5 + Math.random() / 2));
});

document.addEventListener("htmx:wsBeforeMessage", (event) => {
  stopExpecting();
  if (!event.detail.message) event.preventDefault();
});

document.addEventListener("htmx:wsAfterMessage", () => {
  // The game has started, the user's seat has changed or the server was upgraded, so the page itself is outdated.
  if (document.querySelector("#reload[data-now]")) reloadPage();
  else document.dispatchEvent(new Event("regions-updated"));
});

setInterval(() => send({ do: "ping" }), HEARTBEAT_MS);
document.addEventListener("visibilitychange", checkConnection);
window.addEventListener("online", checkConnection);
window.addEventListener("pageshow", (event) => event.persisted && checkConnection());
