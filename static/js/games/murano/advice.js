// Shows a review's better move: its places are lit, and its piece is a ghost.
import { light, showGhosts } from "./marks.js";

document.addEventListener("advice", ({ detail: { lit = [], ghosts = [] } }) => {
  light(lit);
  showGhosts(ghosts);
});
