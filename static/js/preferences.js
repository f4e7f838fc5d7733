// Choices that this browser remembers. Private modes may refuse to store them.

function stored(name) {
  try {
    return localStorage.getItem(`murano:${name}`) === "on";
  } catch {
    return false;
  }
}

export function prefers(name) {
  return document.querySelector(`[data-preference="${name}"]`)?.checked ?? false;
}

for (const box of document.querySelectorAll("[data-preference]")) {
  box.checked = stored(box.dataset.preference);
  box.addEventListener("change", () => {
    try {
      localStorage.setItem(`murano:${box.dataset.preference}`, box.checked ? "on" : "off");
    } catch {
      // It still holds for this page.
    }
  });
}
