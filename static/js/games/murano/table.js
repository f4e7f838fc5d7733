// The entry script of Murano's table.
import "./board.js";
import "./score_reveal.js";
import "./cards.js";
import "./fares.js";
import "./preview.js";
import "./island_counts.js";
import "./motion.js";
import "./advice.js";
