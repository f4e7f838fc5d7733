// Shows a review's better move: each voyage is a line that ends in a ring.

const RING = "m-9 0a9 9 0 1 0 18 0a9 9 0 1 0-18 0";
const pointOf = (zone) => document.querySelector(`.zone[data-zone="${zone}"]`).dataset.fleet;

document.addEventListener("advice", ({ detail: { voyages = [] } }) => {
  const path = voyages.map((zones) => `M${zones.map(pointOf).join("L")}${RING}`).join("");
  document.getElementById("advised-course").setAttribute("d", path || "M0 0");
});
