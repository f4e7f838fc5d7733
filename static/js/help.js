// Help in place: on hover or focus, on a tap where a tap does nothing else, and on any tap while "?" is on.
import { clearNotice, showNotice } from "./notice.js";
import { placeBeside } from "./placing.js";

const HOVER_MS = 450;
const tip = document.getElementById("tip");
const topics = document.getElementById("topics").content;
const toggle = document.getElementById("help-mode");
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
  const { mix, note, why } = subject.dataset;
  tip.replaceChildren(topic.cloneNode(true));
  if (mix) tip.append(paragraph("mix", ...mixOf(mix, topic.querySelector("svg"))));
  if (note ?? why) tip.append(paragraph("caveat", note ?? why));
  tip.hidden = false;
  placeBeside(tip, subject, true);
}

function hide() {
  clearTimeout(timer);
  tip.hidden = true;
}

function showSoon(event) {
  hide();
  const subject = event.target.closest("[data-help]");
  if (subject && !document.querySelector("#guide:not([hidden])")) timer = setTimeout(show, HOVER_MS, subject);
}

function explain(on) {
  toggle.setAttribute("aria-pressed", on);
  document.body.classList.toggle("explaining", on);
  if (on) showNotice(toggle.dataset.on);
  else clearNotice();
}

function onClick(event) {
  hide();
  const explaining = document.body.classList.contains("explaining");
  const subject = event.target.closest("[data-help]");
  if (toggle.contains(event.target)) return explain(!explaining);
  if (explaining) explain(false);
  if (!subject || (!explaining && subject.closest('[role="button"], [data-why]'))) return;
  if (explaining) event.stopPropagation();
  show(subject);
}

document.addEventListener("click", onClick, { capture: true });
document.addEventListener("pointerover", (event) => event.pointerType === "mouse" && showSoon(event));
document.addEventListener("focusin", (event) => event.target.matches(":focus-visible") && showSoon(event));
document.addEventListener("keydown", (event) => event.key === "Escape" && hide());
document.addEventListener("scroll", hide, { passive: true });
document.addEventListener("moving", hide);
