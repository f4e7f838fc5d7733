// The entry script of Serenissima's table.
import "./bid.js";
import "./phase_end.js";
import "./score_reveal.js";
import "./picking.js";
