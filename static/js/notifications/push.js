// Turning pushes on for this browser, or saying why it cannot be done; and installing the site.
const form = document.getElementById("subscribe");
const key = Uint8Array.from(atob(form.dataset.key.replaceAll("-", "+").replaceAll("_", "/")), (each) => each.charCodeAt(0));

function explain(cause) {
  for (const line of document.querySelectorAll("[data-push]")) line.hidden = line.dataset.push !== cause;
}

async function subscribe() {
  if ((await Notification.requestPermission()) !== "granted") return explain("denied");
  await navigator.serviceWorker.register("/service-worker.js");
  const { pushManager } = await navigator.serviceWorker.ready;
  // An old one may have been made for another key, or be gone at the push service.
  await (await pushManager.getSubscription())?.unsubscribe();
  const { endpoint, keys } = (await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key })).toJSON();
  for (const [name, value] of Object.entries({ endpoint, ...keys })) form.elements[name].value = value;
  form.submit();
}

async function offer() {
  if (!isSecureContext) return explain("insecure");
  if (!("serviceWorker" in navigator && "PushManager" in window)) return explain("unsupported");
  const registration = await navigator.serviceWorker.getRegistration();
  const subscription = await registration?.pushManager.getSubscription();
  form.hidden = subscription?.endpoint === form.dataset.endpoint;
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  explain(null);
  event.submitter.disabled = true;
  await subscribe().catch(() => explain("failed"));
  event.submitter.disabled = false;
});
offer().catch(() => explain("failed"));

addEventListener("beforeinstallprompt", (event) => {
  const button = document.getElementById("install");
  button.hidden = false;
  button.onclick = () => event.prompt().finally(() => (button.hidden = true));
});
