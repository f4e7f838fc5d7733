// Keeps the list of the user's standing orders current. Passes are used up, and another device may change any order.
import { exchange } from "../../request.js";

const list = () => document.getElementById("orders-in-force");
const phase = () => Object.values(document.getElementById("round").dataset).join();
let listedIn = phase();

function refresh() {
  listedIn = phase();
  if (list().offsetParent) exchange(list().dataset.url);
}

if (list()) {
  document.addEventListener("regions-updated", () => phase() !== listedIn && list().querySelector(".pass") && refresh());
  window.addEventListener("focus", refresh);
}
