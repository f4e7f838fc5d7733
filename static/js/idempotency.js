// Gives each request an idempotency key. The server acts once for one key and content, and repeats its answer.

const FIELD = "idempotency_key";
export const KEY_HEADER = "Idempotency-Key";

// `crypto.randomUUID` needs HTTPS.
export const newKey = () => [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(16).padStart(8, "0")).join("");

let pageKey = newKey();

document.addEventListener("formdata", ({ target, formData }) => target.method === "post" && formData.set(FIELD, pageKey));
document.addEventListener("htmx:configRequest", ({ detail }) => (detail.headers[KEY_HEADER] = pageKey));

// Once the user has seen the answer, the same form again is a new request.
document.addEventListener("htmx:afterRequest", ({ detail }) => detail.successful && detail.requestConfig.verb === "post" && (pageKey = newKey()));
// A form may show its answer in a new tab, from which the user then comes back.
document.addEventListener("submit", ({ target }) => target.target === "_blank" && window.addEventListener("focus", () => (pageKey = newKey()), { once: true }));
window.addEventListener("pageshow", (event) => event.persisted && (pageKey = newKey()));
