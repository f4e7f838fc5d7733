// The entry script of Murano's table.
import "./board.js";
import "./score_reveal.js";
import "./preview.js";
import "./island_counts.js";

// Animate only the pieces that are added after the page has loaded.
const pieces = () => document.querySelectorAll(":is(.land, #gondoliers) > g");
const seen = new Set([...pieces()].map((piece) => piece.id));
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

document.addEventListener("regions-updated", () => {
  const fresh = [...pieces()].filter((piece) => !seen.has(piece.id));
  seen.clear();
  for (const piece of pieces()) seen.add(piece.id);
  if (reducedMotion.matches) return;
  for (const piece of fresh) {
    piece.firstElementChild.animate([{ opacity: 0, scale: 2.2, offset: 0 }], { duration: 400, easing: "ease-out" });
  }
});
