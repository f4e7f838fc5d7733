// What every page does.
import "./connection.js";
import "./clipboard.js";

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-back]")) history.back();
});
