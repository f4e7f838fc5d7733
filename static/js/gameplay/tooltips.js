// Help in place: on hover or focus, on a tap where a tap does nothing else, and on any tap while "?" is on.
import { clearNotice, showNotice } from "../toast.js";
import { placeBeside } from "./positioning.js";

const HOVER_MS = 450;
const tip = document.getElementById("tooltip");
const topics = document.getElementById("topics").content;
const toggle = document.getElementById("help-mode");
const explaining = () => document.body.classList.contains("explaining");
let timer;

function paragraph(className, ...content) {
  const line = document.createElement("p");
  line.className = className;
  line.append(...content);
  return line;
}

/** From "shop-red:3,shop-blue:2": each picture with its count. */
function mixOf(text, sample) {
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
  const { mix, why } = subject.dataset;
  // An empty note stands for the label, which a push then holds only once.
  const note = subject.dataset.note === "" ? subject.getAttribute("aria-label") : subject.dataset.note;
  tip.replaceChildren(topic.cloneNode(true));
  if (mix) tip.append(paragraph("mix", ...mixOf(mix, topic.querySelector("svg"))));
  if (note ?? why) tip.append(paragraph("caveat", note ?? why));
  tip.hidden = false;
  placeBeside(tip, subject, { outwards: true });
}

function hide() {
  clearTimeout(timer);
  tip.hidden = true;
}

function showSoon(subject) {
  hide();
  // Help must not cover a tip, or the targets that the player is choosing among.
  const busy = document.querySelector("#guide:not([hidden])") || (subject?.closest(".board") && document.querySelector("#targets *"));
  if (subject && (explaining() || !busy)) timer = setTimeout(show, HOVER_MS, subject);
}

function explain(on) {
  toggle.setAttribute("aria-pressed", on);
  document.body.classList.toggle("explaining", on);
  if (on) showNotice(toggle.dataset.on);
  else clearNotice();
}

function onClick(event) {
  hide();
  if (toggle.contains(event.target)) return explain(!explaining());
  // A target may lie over the thing that it stands for.
  const under = event.detail ? document.elementsFromPoint(event.clientX, event.clientY) : [];
  const subject = [event.target, ...(explaining() ? under : [])].map((each) => each.closest("[data-help]")).find(Boolean);
  if (explaining()) {
    if (event.target.closest(".board")) event.stopPropagation();
    else if (!subject) explain(false);
  } else if (event.target.closest('[role="button"], [data-why], .pickable, .sailing-on')) return;
  if (subject) show(subject);
}

// Only a pointer that moves asks for help: after a click, something new may appear under a resting one.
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
  if (explaining()) explain(false);
});
document.addEventListener("scroll", hide, { passive: true });
document.addEventListener("moving", hide);
