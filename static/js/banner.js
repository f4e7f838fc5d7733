// The site banner. Once closed it stays closed, until its text changes.
import { loadStored, store } from "./storage.js";

const CLOSED = "banner-closed";
const banner = document.getElementById("banner");
const bannerText = () => banner.querySelector("p")?.textContent;
let closed = loadStored(CLOSED);

function update() {
  banner.hidden = !bannerText() || bannerText() === closed;
}

banner.addEventListener("click", (event) => {
  if (!event.target.closest("button")) return;
  store(CLOSED, (closed = bannerText()));
  update();
});
document.addEventListener("regions-updated", update);
update();
