// What the editor's page does whether it has forms or a file's text: tabs, the list of problems, and the dialogs.
import { initTabs } from "../../tabs.js";
import { showToast } from "../../toast.js";
import { startBalance } from "./balance.js";
import { startPreview } from "./preview.js";
import { startSaving, state } from "./saving.js";

const tabs = [...document.querySelectorAll('.editor-tabs [role="tab"]')];
const nameOf = (tab) => tab.id.replace("tab-", "");

export const openTab = (name) => document.getElementById(`tab-${name}`).click();

function listProblems({ tabOf, describe, reveal }) {
  document.getElementById("problems").replaceChildren(...state.problems.map((problem) => {
    const button = Object.assign(document.createElement("button"), { type: "button", className: problem.isWarning ? "warning" : "mistake" });
    button.append(Object.assign(document.createElement("b"), { textContent: describe(problem) }), " ", problem.text);
    button.addEventListener("click", () => reveal(problem));
    const item = document.createElement("li");
    item.append(button);
    return item;
  }));
  for (const tab of tabs) {
    const own = state.problems.filter((problem) => tabOf(problem) === nameOf(tab));
    const className = `pill ${own.every((problem) => problem.isWarning) ? "warn" : "bad"}`;
    Object.assign(tab.querySelector(".pill"), { className, textContent: own.length, hidden: !own.length });
  }
}

function showState(editor) {
  for (const [id, text] of [["draft-name", state.name], ["summary", state.summary], ["publishing", state.publishing]]) {
    if (document.getElementById(id).textContent !== text) document.getElementById(id).textContent = text;
  }
  document.getElementById("summary").classList.toggle("playable", Boolean(state.digest));
  for (const button of document.querySelectorAll("[data-needs-playable]")) button.setAttribute("aria-disabled", !state.digest);
  listProblems(editor);
  editor.markProblems();
}

/**
 * `editor` has: `text()`, the draft's present text; `show(tab)`; `markProblems()`, which marks their places; and for
 * one problem `tabOf`, `describe`, which names its place, and `reveal`, which goes there.
 */
export function startEditor(editor) {
  startSaving(editor.text);
  initTabs(tabs);
  for (const tab of tabs) {
    tab.addEventListener("click", () => {
      history.replaceState(null, "", `${document.getElementById("editor").dataset.path}#${nameOf(tab)}`);
      editor.show(nameOf(tab));
    });
  }
  (tabs.find((tab) => `#${nameOf(tab)}` === location.hash) ?? tabs[0]).click();
  document.addEventListener("click", (event) => {
    const { target } = event;
    if (target.closest("[data-needs-playable]") && !state.digest) {
      event.preventDefault();
      showToast(state.problems[0].text);
      editor.reveal(state.problems[0]);
    } else if (target.dataset.open) document.getElementById(target.dataset.open).showModal();
    else if ("close" in target.dataset) target.closest("dialog").close();
  });
  document.addEventListener("draft-saved", () => showState(editor));
  showState(editor);
  startPreview();
  startBalance();
}
