"""The prompt: whose turn it is, and the questions that a seat is asked."""

from markupsafe import Markup

from app.domain.errors import translatable
from app.domain.serenissima.battle import Prize, Sink, largest_prize_crew
from app.domain.serenissima.bidding import Place
from app.domain.serenissima.buying import Quote, monopolist, possible_quotes
from app.domain.serenissima.conquest import can_conquer
from app.domain.serenissima.phases import End
from app.domain.serenissima.reasons import MoveReason
from app.domain.serenissima.rules import legal_moves
from app.domain.serenissima.sailing import Allow, Refuse
from app.domain.serenissima.state import PassageAsked, Phase, PriceAsked, PrizeOffered, Table
from app.domain.serenissima.view import View
from app.services.runtime.room_view import RoomView
from app.web.games.presenter import result_arguments
from app.web.games.serenissima import buttons, names
from app.web.games.serenissima.buttons import Button
from app.web.rendering.regions import Region, macro
from app.web.rendering.templates import Renderer

TEMPLATE = "games/serenissima/prompt.html"

# A heading, what to do, and the button that ends the phase.
_MY_TURN_TEXTS = {
    Phase.BUY: (
        translatable("Your turn to buy."),
        translatable("Load goods, and take sailors aboard: each one sails you one zone."),
        translatable("Done buying"),
    ),
    Phase.MOVE: (
        translatable("Your turn to sail."),
        translatable("Pick a galley, then a ring. Tags show its best markets."),
        translatable("Done sailing"),
    ),
    Phase.ATTACK: (
        translatable("You may attack."),
        translatable("Pick a galley to see its odds. Both sides lose sailors."),
        translatable("Done attacking"),
    ),
    Phase.CONQUER: (
        translatable("You may land sailors."),
        translatable("One sailor takes a port that has no garrison."),
        translatable("Done landing"),
    ),
    Phase.SELL: (
        translatable("Your turn to sell."),
        translatable("A full warehouse scores for the port’s owner."),
        translatable("Done selling"),
    ),
}
_WAITING_TEXTS: dict[object, str] = {
    Phase.BID: translatable("Waiting for the bid of {name}."),
    Phase.PLACE: translatable("{name} picks a place in the order."),
    Phase.BUY: translatable("{name} is buying."),
    Phase.MOVE: translatable("{name} is sailing."),
    Phase.ATTACK: translatable("{name} may attack."),
    Phase.CONQUER: translatable("{name} may land sailors."),
    Phase.SELL: translatable("{name} is selling."),
    PriceAsked: translatable("Waiting for {name} to name a price."),
    PassageAsked: translatable("Waiting for {name} to say whether the galley may pass."),
    PrizeOffered: translatable("{name} may take a prize."),
}

_render_result = macro(TEMPLATE, "result")
_render_bid = macro(TEMPLATE, "bid")


def region(room_view: RoomView, view: View) -> Region:
    table, turn, players = view.table, view.table.turn, room_view.room.names
    if turn.phase is Phase.OVER:
        return Region("prompt", _render_result, result_arguments(room_view))
    if view.seat is None or not room_view.my_turn:
        waiting_for = type(turn.question) if turn.question else turn.phase
        eliminated = view.seat is not None and not table.in_play(view.seat)
        return Region(
            "prompt",
            _waiting,
            (
                waiting_for,
                table.to_move,
                players,
                view.my_bid,
                view.seat in room_view.resigned - room_view.out_of_time,
                eliminated,
            ),
        )
    if turn.question:
        return Region("prompt", _question, (table, view.seat, players))
    if turn.phase is Phase.BID:
        return Region(
            "prompt", _render_bid, (view.seat, turn.round, table.ducats[view.seat], table.edition.numbers.coin)
        )
    if turn.phase is Phase.PLACE:
        return Region("prompt", _place_question, (view.seat, table.order))
    return Region("prompt", _my_phase, (table, room_view.can_undo))


def _waiting(
    renderer: Renderer,
    waiting_for: object,
    seats: tuple[int, ...],
    players: tuple[str, ...],
    bid: int | None,
    resigned: bool,
    eliminated: bool,
) -> Markup:
    heading = renderer.gettext(
        _WAITING_TEXTS[waiting_for], name=renderer.join_list([renderer.player(players[seat]) for seat in seats])
    )
    text = "" if bid is None else renderer.gettext("You bid {ducats} ducats.", ducats=bid)
    if resigned or eliminated:
        text = (
            renderer.gettext("You have resigned.")
            if resigned
            else renderer.gettext("You have no port and no galley left.")
        )
    return renderer.macro(TEMPLATE, "waiting", seats[0], heading, text)


def _my_phase(renderer: Renderer, table: Table, can_undo: bool) -> Markup:
    seat, phase, last_round = table.mover, table.turn.phase, table.turn.round == table.edition.rounds
    nothing_left = len(legal_moves(table, seat)) == 1
    heading, text, done = map(renderer.gettext, _MY_TURN_TEXTS[phase])
    if nothing_left:
        heading, text = renderer.gettext("All done."), renderer.gettext("You can do no more in this phase.")
    elif phase is Phase.CONQUER and not can_conquer(table, seat):
        text = renderer.gettext("There is no port to take, but you can strengthen a garrison.")
    can_sell = phase is Phase.SELL and not nothing_left
    question = renderer.gettext("You can still sell cargo. Press again to leave it unsold.") if can_sell else ""
    batch = buttons.for_whole_fleet(renderer, table)
    return renderer.macro(
        TEMPLATE, "my_phase", seat, heading, text, batch, str(End()), done, last_round, nothing_left, can_undo, question
    )


def _place_question(renderer: Renderer, seat: int, order: tuple[int | None, ...]) -> Markup:
    answers = []
    for place, holder in enumerate(order, 1):
        free = Button(str(Place(place)), renderer.gettext("Place {place}", place=place))
        answers.append(
            free
            if holder is None
            else free._replace(icon=f"seat-{holder}", refusal=renderer.gettext(MoveReason.PLACE_TAKEN.value))
        )
    text = renderer.gettext("The first reach the markets first. The last see where the others have sailed.")
    return renderer.macro(
        TEMPLATE, "question", seat, renderer.gettext("Pick your place in the order."), text, "", answers
    )


def _question(renderer: Renderer, table: Table, seat: int, players: tuple[str, ...]) -> Markup:
    gettext, asker = renderer.gettext, renderer.player(players[table.mover])
    match table.turn.question:
        case PriceAsked(_, zone):
            port, about = table.port(zone), f"port-{zone}"
            heading = gettext("{name} asks your price for {good}.", name=asker, good=names.item(renderer, port.good))
            where = names.zone(renderer, zone)
            text = (
                gettext("At {port}. They may buy any number, or none, and you are paid.", port=where)
                if table.edition.rulings.quote_holds_for_round
                else gettext("At {port}. They may buy one, or none, and you are paid.", port=where)
            )
            if monopolist(table, port.good) is not None:
                text += " " + gettext("You have the monopoly.")
            answers = [Button(str(Quote(price)), str(price)) for price in possible_quotes(table, port)]
        case PassageAsked(_, number, to):
            galley, about = table.galley(number), f"galley-{number}"
            heading = gettext("May {name}’s galley pass?", name=asker)
            text = gettext(
                "It has {aboard}. Its next zone is {to}. If you refuse, it stays beside yours, and may attack.",
                aboard=names.aboard(renderer, galley),
                to=names.zone(renderer, to),
            )
            answers = [Button(str(Allow()), gettext("Let it pass")), Button(str(Refuse()), gettext("Stop it"))]
        case question:
            assert isinstance(question, PrizeOffered)
            prize, about = table.galley(question.prize), f"galley-{question.prize}"
            heading = gettext("Take galley {number} as a prize?", number=prize.id)
            text = gettext("Your galley {number} can spare sailors to crew it.", number=question.victor)
            if prize.cargo:
                text += " " + gettext("Its cargo comes with it: {goods}.", goods=names.goods(renderer, prize.cargo))
            crews = range(1, largest_prize_crew(table, question) + 1)
            answers = [
                Button(str(Prize(n)), renderer.ngettext("With {n} sailor", "With {n} sailors", n)) for n in crews
            ]
            answers.append(Button(str(Sink()), gettext("Let it sink")))
    return renderer.macro(TEMPLATE, "question", seat, heading, text, about, answers)
