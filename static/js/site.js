// The entry script of every page.
import "./connection.js";
import "./clipboard.js";

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-back]")) history.back();
});
