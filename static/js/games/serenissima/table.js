// The entry script of Serenissima's table.
import "./battle.js";
import "./bid.js";
import "./orders_in_force.js";
import "./phase_end.js";
import "./score_reveal.js";
import "./picking.js";
import "./advice.js";
