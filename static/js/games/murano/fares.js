// While others move, tags each quay with the fare and the income that the user would meet there.
import { shape } from "./marks.js";

const [freeTag, paidTag] = document.getElementById("fare-tags").children;
let drawn = "";

function tagOf(quay, price, income) {
  const tag = (price ? paidTag : freeTag).cloneNode(true);
  const name = quay.querySelector(".quay-name").textContent;
  tag.dataset.spot = quay.dataset.spot;
  tag.setAttribute("aria-label", tag.getAttribute("aria-label").replace("{quay}", name).replace("{price}", price));
  for (const text of tag.querySelectorAll("text")) text.textContent = text.textContent.replace("{price}", price);
  if (income && quay.dataset.help === "quay-income") tag.append(shape("text", { class: "cost", x: 24, y: 6.2 }, `+${income}`));
  return tag;
}

function draw() {
  const { prices } = document.getElementById("fares").dataset;
  const { income } = document.getElementById("best-income").dataset;
  if (drawn === prices + income) return;
  drawn = prices + income;
  const quays = document.querySelectorAll("#quays .quay");
  const tags = JSON.parse(prices).flatMap((price, index) => (price === null ? [] : [tagOf(quays[index], price, income)]));
  document.getElementById("waiting-fares").replaceChildren(...tags);
}

document.addEventListener("regions-updated", draw);
draw();
