// Asks how far the review has come. Once it is ready, the server's answer reloads the page.
import { exchange } from "../request.js";

const POLL_MS = 1000;
const AFTER_REFUSAL_MS = 10000;

async function poll() {
  const response = await exchange(location.pathname);
  setTimeout(poll, response?.ok ? POLL_MS : AFTER_REFUSAL_MS);
}

setTimeout(poll, POLL_MS);
