// The theme follows the device, unless this browser has chosen the other one.
{
  const KEY = "murano:theme";
  const root = document.documentElement;
  const deviceIsDark = matchMedia("(prefers-color-scheme: dark)");
  try {
    root.dataset.theme = localStorage.getItem(KEY) ?? "";
  } catch {
    // A private mode may refuse storage.
  }
  document.addEventListener("DOMContentLoaded", () => {
    const box = document.querySelector("[data-dark]");
    if (!box) return;
    box.checked = root.dataset.theme ? root.dataset.theme === "dark" : deviceIsDark.matches;
    box.addEventListener("change", () => {
      root.dataset.theme = box.checked === deviceIsDark.matches ? "" : box.checked ? "dark" : "light";
      localStorage.setItem(KEY, root.dataset.theme);
    });
  });
}
