"""The words for Serenissima's house rules."""

from app.domain.errors import translatable
from app.domain.serenissima.edition import Rulings
from app.web.games.presenter import Flag, HouseRuleWords
from app.web.i18n.translator import Translator

FLAGS = {
    "unused_capitals_can_be_taken": Flag(
        translatable("A capital that nobody plays can be taken like any other port."),
        translatable("A capital that nobody plays cannot be taken."),
    ),
    "quote_holds_for_round": Flag(
        translatable("A rival’s price holds for you at that port for the round: take any number, or none."),
        translatable("A rival’s price holds for one good, and you must ask again for the next."),
    ),
    "hired_sailors_board_at_once": Flag(
        translatable("Hired sailors join the garrison, and may go aboard at once."),
        translatable("Hired sailors stay ashore until the next round."),
    ),
    "new_galley_needs_a_sailor": Flag(
        translatable("A new galley takes a sailor from the garrison or from a galley of yours there."),
        translatable("A galley’s price includes its first sailor."),
    ),
    "new_galley_is_ready": Flag(
        translatable("A new galley is ready at once."),
        translatable("A new galley can neither sail nor attack until the next round."),
    ),
    "full_galleys_swap": Flag(
        translatable("Two full galleys may swap."),
        translatable("Two full galleys cannot swap."),
    ),
    "galleys_never_return": Flag(
        translatable("A galley never returns to a zone during its move."),
        translatable("A galley may return to a zone during its move."),
    ),
    "galleys_sail_one_by_one": Flag(
        translatable("A galley finishes its move before the next starts."),
        translatable("A galley may sail on after another has sailed."),
    ),
    "prize_may_attack": Flag(
        translatable("A prize may attack at once."),
        translatable("A prize cannot attack until the next round."),
    ),
    "emptied_galleys_both_sink": Flag(
        translatable("If both galleys are emptied, both sink."),
        translatable("If both galleys would be emptied, the defender keeps its last sailor."),
    ),
    "landing_ignores_galleys": Flag(
        translatable("Rival galleys cannot prevent a landing."),
        translatable("No port can be taken while a rival’s galley is there."),
    ),
    "empty_ports_stay_owned": Flag(
        translatable("A port stays yours without a garrison until someone else lands."),
        translatable("A port without a garrison turns neutral at the end of the round, before the income."),
    ),
    "may_land_in_own_ports": Flag(
        translatable("You may land sailors in your own ports too."),
        translatable("You may land sailors only in a port that you are taking."),
    ),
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
    "eliminated_players_score": Flag(
        translatable("A player with no port and no galley is skipped, but still scores."),
        translatable("A player with no port and no galley is skipped, and has no points."),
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
    "garrison_limit": translatable("Largest garrison (0 for any)"),
    "sailor_limit": translatable("Most sailors a player (0 for any)"),
    "goods_limit": translatable("Supply of each good (0 for any)"),
}
# A limit in a sentence: if there is none, and if there is one.
_LIMITS = {
    "garrison_limit": (
        translatable("A garrison may be of any size."),
        translatable("In this game a garrison of {most} takes no more sailors."),
    ),
    "sailor_limit": (
        translatable("Sailors never run out."),
        translatable("In this game you get no more sailors once you have {most}."),
    ),
    "goods_limit": (
        translatable("Goods never run out."),
        translatable("The box has {most} of each good, and those that are lost at sea return to it."),
    ),
}


def describe_rulings(translator: Translator, rulings: Rulings) -> dict[str, str]:
    """Each flag and limit in a sentence, by option."""
    values = rulings._asdict()
    return {option: translator.gettext(flag.wording(values[option])) for option, flag in FLAGS.items()} | {
        option: translator.gettext(texts[values[option] > 0], most=values[option]) for option, texts in _LIMITS.items()
    }


WORDS = HouseRuleWords(FLAGS, _NUMBERS, decks=lambda translator, file: {})
