// Help tooltips. They show on hover or focus, on a tap that does nothing else, and on any tap in help mode ("?").
import { clearToast, showToast } from "../toast.js";
import { placeBeside } from "./positioning.js";

const HOVER_MS = 450;
const tooltip = document.getElementById("tooltip");
const topics = document.getElementById("help-topics").content;
const toggle = document.getElementById("help-mode");
const inHelpMode = () => document.body.classList.contains("help-mode");
let timer;

function paragraph(className, ...content) {
  const line = document.createElement("p");
  line.className = className;
  line.append(...content);
  return line;
}

/** Turns "shop-red:3,shop-blue:2" into icons with counts. */
function iconCounts(text, sample) {
  return text.split(",").map((part) => {
    const [name, count] = part.split(":");
    const [item, icon] = [document.createElement("span"), sample.cloneNode(true)];
    icon.firstElementChild.setAttribute("href", `#${name}`);
    item.append(icon, count);
    return item;
  });
}

function show(subject) {
  const topic = topics.querySelector(`[data-topic="${subject.dataset.help}"]`);
  if (!topic || !subject.isConnected) return;
  const { mix, refusal } = subject.dataset;
  // An empty `data-note` means "use the aria-label", so that an update carries the text only once.
  const stated = subject.dataset.note ?? subject.querySelector(":scope > .note")?.textContent;
  const note = stated === "" ? subject.getAttribute("aria-label") : stated;
  tooltip.replaceChildren(topic.cloneNode(true));
  if (mix) tooltip.append(paragraph("tooltip-counts", ...iconCounts(mix, topic.querySelector("svg"))));
  if (note ?? refusal) tooltip.append(paragraph("tooltip-note", note ?? refusal));
  tooltip.hidden = false;
  placeBeside(tooltip, subject, { outwards: true });
}

function hide() {
  clearTimeout(timer);
  tooltip.hidden = true;
}

function showSoon(subject) {
  hide();
  // A tooltip must not cover a tutorial tip, or the targets that the player is choosing among.
  const busy = document.querySelector("#guide:not([hidden])") || (subject?.closest(".board") && document.querySelector("#targets *"));
  if (subject && (inHelpMode() || !busy)) timer = setTimeout(show, HOVER_MS, subject);
}

function setHelpMode(on) {
  toggle.setAttribute("aria-pressed", on);
  document.body.classList.toggle("help-mode", on);
  if (on) showToast(toggle.dataset.on);
  else clearToast();
}

function onClick(event) {
  hide();
  if (toggle.contains(event.target)) return setHelpMode(!inHelpMode());
  // A target may lie over the thing that it stands for.
  const under = event.detail ? document.elementsFromPoint(event.clientX, event.clientY) : [];
  const subject = [event.target, ...(inHelpMode() ? under : [])].map((each) => each.closest("[data-help]")).find(Boolean);
  if (inHelpMode()) {
    if (event.target.closest(".board")) event.stopPropagation();
    else if (!subject) setHelpMode(false);
  } else if (event.target.closest('[role="button"], [data-refusal], .pickable, .sailing-on')) return;
  if (subject) show(subject);
}

// Only a moving pointer opens a tooltip: after a click, a new element may appear under a resting one.
let hovered = null;
document.addEventListener("pointermove", (event) => {
  const subject = event.target.closest("[data-help]");
  if (event.pointerType !== "mouse" || subject === hovered || !(event.movementX || event.movementY)) return;
  showSoon((hovered = subject));
});
document.addEventListener("click", onClick, { capture: true });
document.addEventListener("focusin", (event) => event.target.matches(":focus-visible") && showSoon(event.target.closest("[data-help]")));
document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  hide();
  if (inHelpMode()) setHelpMode(false);
});
document.addEventListener("scroll", hide, { passive: true });
document.addEventListener("move-sent", hide);
