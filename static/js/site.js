// The entry script of every page.
import "./click_guard.js";
import "./connection.js";
import "./idempotency.js";
import "./clipboard.js";
import "./unsent_input.js";
import "./page_user.js";

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-back]")) history.back();
});
