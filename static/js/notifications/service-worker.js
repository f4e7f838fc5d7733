// Shows push notifications while the site is closed. It caches nothing, since a cached game would be out of date.
// Static files are served under any hash, and this script must not change with each upgrade.
const IMAGES = "/static/any/img";

self.addEventListener("install", () => self.skipWaiting());

self.addEventListener("push", (event) => {
  const { title, body, url, tag } = event.data.json();
  const look = { icon: `${IMAGES}/app-192.png`, badge: `${IMAGES}/app-badge.png` };
  // Keep only the path, so that the link opens on the origin that holds this browser's session cookie.
  event.waitUntil(self.registration.showNotification(title, { body, tag, renotify: true, data: new URL(url).pathname, ...look }));
});

async function show(path) {
  const tabs = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const tab = tabs.find((each) => new URL(each.url).pathname === path);
  return tab ? tab.focus() : self.clients.openWindow(path);
}

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(show(event.notification.data));
});

// The server is told of a renewed subscription, unless the player has turned this browser off meanwhile.
async function renew({ oldSubscription, newSubscription }) {
  const { endpoint, keys } = (newSubscription ?? (await self.registration.pushManager.subscribe(oldSubscription.options))).toJSON();
  await fetch("/notices/subscription/renewed", { method: "POST", body: new URLSearchParams({ endpoint, ...keys }) });
}

self.addEventListener("pushsubscriptionchange", (event) => event.waitUntil(renew(event)));
