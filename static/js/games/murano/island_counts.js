// Counts each island's customers and buildings for its tooltip.

function updateCounts() {
  for (const island of document.querySelectorAll("[data-island]")) {
    const counts = new Map();
    for (const tile of document.querySelectorAll(`#land-${island.dataset.place} .land > g > use:first-child`)) {
      const name = tile.getAttribute("href").replace("#built-", "");
      const [kind, ...details] = name.split("-");
      for (const thing of kind === "street" ? details.map((colour) => `customer-${colour}`) : [name]) {
        counts.set(thing, (counts.get(thing) ?? 0) + 1);
      }
    }
    const mix = [...counts].sort().map(([thing, count]) => `${thing}:${count}`).join(",");
    if (island.dataset.mix !== mix) island.dataset.mix = mix;
  }
}

document.addEventListener("regions-updated", updateCounts);
updateCounts();
