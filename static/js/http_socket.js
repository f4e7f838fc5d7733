// Receives a socket's frames over plain HTTP, as server-sent events. It has the part of WebSocket's interface that htmx uses.

// The server sends a frame at once, and then at least every 15 seconds.
const FIRST_FRAME_TIMEOUT_MS = 5000;
const FRAME_TIMEOUT_MS = 25000;
const HIDDEN_POLL_MS = 10000;
const NORMAL_CLOSURE = 1000;
const ABNORMAL_CLOSURE = 1006;

// Whether a proxy holds a response back until it ends, so that only short polls get through.
let buffered = false;

export class HttpSocket extends EventTarget {
  readyState = WebSocket.CONNECTING;
  #url;
  #source;
  #timer;
  #listeners = new AbortController();

  constructor(socketUrl) {
    super();
    this.#url = new URL(socketUrl.replace(/^ws/, "http"));
    document.addEventListener("visibilitychange", () => this.#request(), { signal: this.#listeners.signal });
    this.#request();
  }

  close(code = ABNORMAL_CLOSURE) {
    this.#stop();
    this.#listeners.abort();
    this.readyState = WebSocket.CLOSED;
    this.onclose?.({ code });
  }

  #stop() {
    clearTimeout(this.#timer);
    this.#source?.close();
  }

  #after(delay, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, delay);
  }

  #request() {
    this.#stop();
    // A hidden tab polls too, because a browser has only six HTTP/1.1 connections for all tabs of a site.
    const polling = buffered || document.hidden;
    const url = new URL(this.#url);
    if (polling) url.searchParams.set("poll", "");
    this.#source = new EventSource(url);
    this.#source.onerror = () => this.close();
    this.#source.onmessage = (event) => this.#deliver(JSON.parse(event.data));
    this.#source.addEventListener("close", (event) => {
      if (Number(event.data) !== NORMAL_CLOSURE) return this.close(Number(event.data));
      this.#stop();
      this.#after(document.hidden ? HIDDEN_POLL_MS : 0, () => this.#request());
    });
    if (polling) return this.#after(FRAME_TIMEOUT_MS, () => this.close());
    this.#after(FIRST_FRAME_TIMEOUT_MS, () => {
      buffered = true;
      this.#request();
    });
  }

  #deliver(data) {
    this.#after(FRAME_TIMEOUT_MS, () => this.close());
    if (this.readyState === WebSocket.CONNECTING) {
      this.readyState = WebSocket.OPEN;
      this.onopen?.(new Event("open"));
    }
    this.dispatchEvent(new MessageEvent("message", { data }));
  }
}
