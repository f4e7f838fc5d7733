// Safari before 17 has no `popover` attribute. There, a class opens a popover, and base.css places it.

const OPEN = "popover-open";
const isNative = "showPopover" in HTMLElement.prototype;

export function showPopover(element) {
  if (isNative) element.showPopover();
  else element.classList.add(OPEN);
}

function closeAllBut(kept) {
  for (const open of document.querySelectorAll(`.${OPEN}:not([popover="manual"])`)) {
    if (open !== kept) open.classList.remove(OPEN);
  }
}

if (!isNative) {
  document.addEventListener("click", (event) => {
    const target = document.getElementById(event.target.closest("[popovertarget]")?.getAttribute("popovertarget"));
    closeAllBut(target ?? event.target.closest("[popover]"));
    target?.classList.toggle(OPEN);
  });
  document.addEventListener("keydown", (event) => event.key === "Escape" && closeAllBut(null));
}
