// The chat: sending, muting, reporting and the unread count.
import { keepInput } from "../unsent_input.js";
import { clearToast } from "../toast.js";
import { request } from "../request.js";
import { loadStored, store } from "../storage.js";

const scroller = document.getElementById("chat-scroll");
const list = document.getElementById("messages");
const inbox = document.getElementById("chat-inbox");
const form = document.getElementById("chat-form");
const SEEN = `chat:${document.body.dataset.home}`;
const timeFormat = new Intl.DateTimeFormat(document.documentElement.lang, { weekday: "short", hour: "numeric", minute: "2-digit" });
let atBottom = true;
let visible = false;
let seen = loadStored(SEEN) ?? 0;
let announced = newest();

function newest() {
  return Number(scroller.querySelector(".message:last-child")?.dataset.number ?? 0);
}

function fromOthersAfter(number) {
  return [...scroller.querySelectorAll(".message:not(.own, .muted)")].filter((each) => each.dataset.number > number);
}

/** Inserts by message number: the socket and the response to a mute may deliver the same message, in either order. */
function insertMessage(message) {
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
  arrived.forEach(insertMessage);
  while (list.children.length > list.dataset.most) list.firstElementChild.remove();
}

function update() {
  emptyInbox();
  for (const time of scroller.querySelectorAll("time:empty")) time.textContent = timeFormat.format(new Date(time.dateTime));
  if (atBottom && visible) scroller.scrollTop = scroller.scrollHeight;
  if (visible && seen !== newest()) store(SEEN, (seen = newest()));
  const unread = visible ? 0 : fromOthersAfter(seen).length;
  for (const badge of document.querySelectorAll(".unread")) badge.textContent = unread || "";
  document.getElementById("to-chat")?.toggleAttribute("hidden", !unread);
  // Screen readers skip a hidden chat, so new messages go to the live region.
  const liveRegion = document.getElementById("live-region");
  for (const message of scroller.offsetParent || !liveRegion ? [] : fromOthersAfter(announced)) {
    liveRegion.textContent = `${message.querySelector("bdi").textContent}: ${message.querySelector(".words").textContent}`;
  }
  announced = newest();
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (form.dataset.busy) return;
  const { text } = form.elements;
  const sent = text.value;
  form.dataset.busy = atBottom = true;
  clearToast();
  // Only what was sent is cleared, and only once it has arrived.
  if (await request(form.action, new FormData(form))) text.value = text.value.replace(sent, "");
  keepInput(text);
  delete form.dataset.busy;
});

scroller.addEventListener("submit", (event) => {
  event.preventDefault();
  event.target.closest("details").open = false;
  request(event.submitter.formAction, {});
});
scroller.addEventListener("scroll", () => {
  atBottom = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 40;
});

// Morphing a message that is delivered again must not close its open menu.
Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name) => name !== "open";

new IntersectionObserver((entries) => {
  visible = entries.at(-1).isIntersecting;
  update();
}).observe(scroller);
document.addEventListener("regions-updated", update);
