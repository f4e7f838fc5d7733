// What a table does while its game is played, and not when its history is read.
import "./chat.js";
import "./clock.js";
import "./sidebar_tabs.js";
import "./moves.js";
import "./notes.js";
import "./turn.js";
