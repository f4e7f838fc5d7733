// The chat: sending, muting and reporting, and counting what has not been seen.
import { clearNotice } from "../toast.js";
import { request } from "../request.js";
import { recall, remember } from "../storage.js";

const scroller = document.getElementById("chat-scroll");
const list = document.getElementById("messages");
const inbox = document.getElementById("chat-inbox");
const form = document.getElementById("chat-form");
const SEEN = `chat:${document.body.dataset.home}`;
const clock = new Intl.DateTimeFormat(document.documentElement.lang, { weekday: "short", hour: "numeric", minute: "2-digit" });
let following = true;
let visible = false;
let seen = recall(SEEN) ?? 0;
let announced = newest();

function newest() {
  return Number(scroller.querySelector(".message:last-child")?.dataset.number ?? 0);
}

function fromOthersAfter(number) {
  return [...scroller.querySelectorAll(".message:not(.own, .muted)")].filter((each) => each.dataset.number > number);
}

/** By number, since the socket and a mute's answer may bring the same message, in either order. */
function file(message) {
  const number = Number(message.dataset.number);
  const next = [...list.children].find((each) => each.dataset.number >= number);
  if (next?.id === message.id) Idiomorph.morph(next, message);
  else list.insertBefore(message, next ?? null);
}

function emptyInbox() {
  const arrived = inbox.querySelectorAll(".message");
  if (!arrived.length) return;
  inbox.replaceChildren();
  list.querySelector(":scope > .hint")?.remove();
  arrived.forEach(file);
  while (list.children.length > list.dataset.most) list.firstElementChild.remove();
}

function update() {
  emptyInbox();
  for (const time of scroller.querySelectorAll("time:empty")) time.textContent = clock.format(new Date(time.dateTime));
  if (following && visible) scroller.scrollTop = scroller.scrollHeight;
  if (visible && seen !== newest()) remember(SEEN, (seen = newest()));
  const unread = visible ? 0 : fromOthersAfter(seen).length;
  for (const badge of document.querySelectorAll(".unread")) badge.textContent = unread || "";
  document.getElementById("to-chat")?.toggleAttribute("hidden", !unread);
  // A hidden log announces nothing by itself.
  const announcer = document.getElementById("live-region");
  for (const message of scroller.offsetParent || !announcer ? [] : fromOthersAfter(announced)) {
    announcer.textContent = `${message.querySelector("bdi").textContent}: ${message.querySelector(".words").textContent}`;
  }
  announced = newest();
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (form.dataset.busy) return;
  const { text } = form.elements;
  const sent = text.value;
  form.dataset.busy = following = true;
  clearNotice();
  // Only what was sent is cleared, and only once it has arrived.
  if (await request(form.action, new FormData(form))) text.value = text.value.replace(sent, "");
  delete form.dataset.busy;
});

scroller.addEventListener("submit", (event) => {
  event.preventDefault();
  event.target.closest("details").open = false;
  request(event.submitter.formAction, {});
});
scroller.addEventListener("scroll", () => {
  following = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 40;
});

// A message that comes again must not close its menu.
Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name) => name !== "open";

new IntersectionObserver((entries) => {
  visible = entries.at(-1).isIntersecting;
  update();
}).observe(scroller);
document.addEventListener("regions", update);
