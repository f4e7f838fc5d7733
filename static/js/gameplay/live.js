// The entry script of a live table. The history page and the inspector do not load it.
import "./chat.js";
import "./clock.js";
import "./moves.js";
import "./notes.js";
import "./tips.js";
import "./turn.js";
import { initTabs, panelOf } from "../tabs.js";

// The sidebar's tabs: log, chat and notes.
const tabs = [...document.querySelectorAll('[role="tab"]')];
const select = initTabs(tabs);

document.getElementById("to-chat").addEventListener("click", () => {
  const chat = tabs.find((tab) => panelOf(tab).id === "chat-panel");
  select(chat);
  chat.focus({ preventScroll: true });
  panelOf(chat).scrollIntoView({ block: "center" });
});
