"""The words for Serenissima's house rules."""

from app.domain.errors import translatable
from app.web.games.presenter import Flag, HouseRuleWords

FLAGS = {
    "conquest_keeps_warehouse": Flag(
        translatable("A port that is taken keeps its stored goods."),
        translatable("A port that is taken from a rival loses its stored goods."),
    ),
    "conquest_keeps_fort": Flag(
        translatable("A port that is taken keeps its fort."),
        translatable("A port that is taken from a rival loses its fort."),
    ),
    "income_in_last_round": Flag(
        translatable("The last round pays income too."),
        translatable("The last round pays no income."),
    ),
    "income_needs_own_capital": Flag(
        translatable("Only your own capital pays you."),
        translatable("Each player’s capital pays whoever holds it."),
    ),
    "bonus_counts_produce": Flag(
        translatable("A good that the rival’s ports produce earns no bonus for a new market."),
        translatable("A good that the rival’s ports only produce still earns the bonus for a new market."),
    ),
    "ducats_break_ties": Flag(
        translatable("A tie goes to the player with more ducats, and is otherwise shared."),
        translatable("Players with equal points share their place."),
    ),
}
_NUMBERS = {
    "start_ducats": translatable("Ducats at the start"),
    "start_galleys": translatable("Galleys at the start"),
    "start_sailors": translatable("Sailors on each first galley"),
    "start_garrison": translatable("Garrison at the start"),
}

WORDS = HouseRuleWords(FLAGS, _NUMBERS, decks=lambda translator, file: {})
