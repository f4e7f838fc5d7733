// Serenissima's own part of the table.
import "./bid.js";
import "./score_reveal.js";
import "./picking.js";
