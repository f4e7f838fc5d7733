// Subscribes this browser to Web Push, or says why it cannot. Also shows the button that installs the app.
const form = document.getElementById("subscribe");
const key = Uint8Array.from(atob(form.dataset.key.replaceAll("-", "+").replaceAll("_", "/")), (each) => each.charCodeAt(0));

function showProblem(cause) {
  for (const line of document.querySelectorAll("[data-push]")) line.hidden = line.dataset.push !== cause;
}

async function subscribe() {
  if ((await Notification.requestPermission()) !== "granted") return showProblem("denied");
  await navigator.serviceWorker.register("/service-worker.js");
  const { pushManager } = await navigator.serviceWorker.ready;
  // An existing subscription may be for another key, or have expired at the push service.
  await (await pushManager.getSubscription())?.unsubscribe();
  const { endpoint, keys } = (await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key })).toJSON();
  for (const [name, value] of Object.entries({ endpoint, ...keys })) form.elements[name].value = value;
  form.submit();
}

async function showFormIfNeeded() {
  if (!isSecureContext) return showProblem("insecure");
  if (!("serviceWorker" in navigator && "PushManager" in window)) return showProblem("unsupported");
  const registration = await navigator.serviceWorker.getRegistration();
  const subscription = await registration?.pushManager.getSubscription();
  form.hidden = subscription?.endpoint === form.dataset.endpoint;
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  showProblem(null);
  event.submitter.disabled = true;
  await subscribe().catch(() => showProblem("failed"));
  event.submitter.disabled = false;
});
showFormIfNeeded().catch(() => showProblem("failed"));

addEventListener("beforeinstallprompt", (event) => {
  const button = document.getElementById("install");
  button.hidden = false;
  button.onclick = () => event.prompt().finally(() => (button.hidden = true));
});
