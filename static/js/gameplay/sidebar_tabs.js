// The tabs for log, chat and notes.
import { panelOf, wireTabs } from "../tabs.js";

const tabs = [...document.querySelectorAll('[role="tab"]')];
const select = wireTabs(tabs);

document.getElementById("to-chat").addEventListener("click", () => {
  const chat = tabs.find((tab) => panelOf(tab).id === "chat-panel");
  select(chat);
  chat.focus({ preventScroll: true });
  panelOf(chat).scrollIntoView({ block: "center" });
});
