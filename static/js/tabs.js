// A row of tabs, by click and by arrow keys.

export const panelOf = (tab) => document.getElementById(tab.getAttribute("aria-controls"));

/** Adds the listeners, and returns a function that selects a tab. */
export function initTabs(tabs) {
  function select(chosen) {
    for (const tab of tabs) {
      tab.setAttribute("aria-selected", tab === chosen);
      tab.tabIndex = tab === chosen ? 0 : -1;
      panelOf(tab).hidden = tab !== chosen;
    }
  }

  tabs.forEach((tab, index) => {
    tab.addEventListener("click", () => select(tab));
    tab.addEventListener("keydown", (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!step) return;
      const next = tabs.at((index + step) % tabs.length);
      next.click();
      next.focus();
    });
  });
  return select;
}
