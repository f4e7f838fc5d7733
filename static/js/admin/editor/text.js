// The entry script of the editor for a file's text. Lines with a problem are marked in the margin.
import { openTab, startEditor } from "./page.js";
import { saveSoon, state } from "./saving.js";

const field = document.getElementById("file-text");
const margin = document.getElementById("line-numbers");
const note = document.getElementById("line-problems");
const lines = () => field.value.split("\n");
const problemsOn = (line) => state.problems.filter((problem) => problem.line === line);

function showProblemsAtCaret() {
  const here = problemsOn(field.value.slice(0, field.selectionStart).split("\n").length);
  Object.assign(note, { textContent: here.map((problem) => problem.text).join(" "), hidden: !here.length });
}

function markProblems() {
  margin.replaceChildren(...lines().map((_, index) => {
    const here = problemsOn(index + 1);
    const className = !here.length ? "" : here.every((problem) => problem.isWarning) ? "warning" : "mistake";
    return Object.assign(document.createElement("div"), { textContent: index + 1, className, title: here.map((problem) => problem.text).join("\n") });
  }));
  margin.scrollTop = field.scrollTop;
  showProblemsAtCaret();
}

function reveal({ line }) {
  openTab("text");
  field.focus();
  if (!line) return;
  const start = lines().slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0);
  field.setSelectionRange(start, start);
  field.scrollTop = margin.children[line - 1]?.offsetTop - field.clientHeight / 2;
  showProblemsAtCaret();
}

startEditor({ text: () => field.value, show() {}, markProblems, tabOf: () => "text", describe: () => "", reveal });
field.addEventListener("input", () => {
  if (lines().length !== margin.children.length) markProblems();
  saveSoon();
});
field.addEventListener("scroll", () => (margin.scrollTop = field.scrollTop));
for (const type of ["keyup", "click"]) field.addEventListener(type, showProblemsAtCaret);
