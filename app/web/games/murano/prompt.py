"""The prompt: whose turn it is, and what to do next."""

from markupsafe import Markup

from app.domain.errors import translatable
from app.domain.murano.building import Pave, draws_cards, ready_plots
from app.domain.murano.cards import character_price
from app.domain.murano.edition import Action
from app.domain.murano.quays import action_preview
from app.domain.murano.state import Phase, Table
from app.domain.murano.view import View
from app.services.runtime.room_view import RoomView
from app.web.games.murano import hand, names
from app.web.games.murano.buttons import Button, prompt_buttons
from app.web.games.presenter import result_arguments
from app.web.i18n.translator import Translator
from app.web.rendering.caching import cache_fragment
from app.web.rendering.regions import Region, macro
from app.web.rendering.templates import Renderer

TEMPLATE = "games/murano/prompt.html"

_QUAY_INSTRUCTIONS = {
    Action.GOLD: translatable("Take the gold."),
    Action.FACTORY: translatable("Buy a glassworks tile, to build later."),
    Action.SHOP: translatable("Buy a shop, to build later."),
    Action.PALACE: translatable("Buy a palace, to build later."),
    Action.SPECIAL: translatable("Buy a special building, to build later."),
    Action.CREW: translatable("Hire a gondolier from your reserve, or dismiss one for gold."),
    Action.GONDOLIER: translatable("Pick a lit mooring. At the end, the gondolier scores a character there."),
    Action.INCOME: translatable("Pick a lit island to collect from its customers."),
    Action.PRODUCTION: translatable(
        "Each bead costs {bead_vp_cost} VP. Then 1, 2 or 3 of a colour sell for {sale_1}, {sale_2} or {sale_3} gold."
    ),
}
_PHASE_INSTRUCTIONS = {
    Phase.SAIL: translatable("Pick an action on the ring."),
    Phase.LAY: translatable("Lay this street on a lit space."),
    Phase.KEEP_SPECIAL: translatable("Keep one special card. The choice is shown to all, and is final."),
    Phase.END: translatable("All done."),
}

_render_result = macro(TEMPLATE, "result")
_render_waiting = macro(TEMPLATE, "waiting")


def region(room_view: RoomView, view: View) -> Region:
    table, players = view.table, room_view.room.names
    if room_view.my_turn:
        return Region("prompt", _my_turn, (view, room_view.can_undo))
    if table.turn.phase is Phase.OVER:
        return Region("prompt", _render_result, result_arguments(room_view))
    seat = table.turn.seat
    resigned = (seat in room_view.server_played, room_view.my_seat in room_view.resigned - room_view.out_of_time)
    return Region("prompt", _render_waiting, (seat, players[seat], table.finisher is not None, *resigned))


def _my_turn(renderer: Renderer, view: View, can_undo: bool) -> Markup:
    table, turn = view.table, view.table.turn
    building = turn.phase in (Phase.ACT, Phase.BUILD) and table.action is Action.BUILD
    placeable = tuple(dict.fromkeys(table.mover.tiles)) if building and table.mover.tiles and ready_plots(table) else ()
    tiles = tuple(
        (tile.id, names.tile_name(renderer, tile), draws_cards(table, tile))
        for tile in map(table.edition.tiles.__getitem__, placeable)
    )
    street = (turn.street, names.tile_name(renderer, table.edition.tiles[turn.street])) if turn.street else None
    text = _build_instruction(renderer, table, bool(tiles)) if building else _instruction(renderer, table)
    buttons = tuple(prompt_buttons(renderer, table))
    last, sailing = table.finisher is not None, turn.phase is Phase.SAIL
    return _render_my_turn(
        renderer, turn.seat, last, text, sailing, street, tiles, buttons, hand.cards_on_offer(renderer, view), can_undo
    )


@cache_fragment()
def _render_my_turn(
    renderer: Renderer,
    seat: int,
    last_turn: bool,
    text: str,
    sailing: bool,
    street: tuple[str, str] | None,
    tiles: tuple[tuple[str, str, bool], ...],
    buttons: tuple[Button, ...],
    cards: Markup,
    can_undo: bool,
) -> Markup:
    return renderer.macro(TEMPLATE, "my_turn", seat, last_turn, text, sailing, street, tiles, buttons, cards, can_undo)


def _instruction(translator: Translator, table: Table) -> str:
    mover, phase, action = table.mover, table.turn.phase, table.action
    if phase is Phase.KEEP_CHARACTER:
        return translator.gettext(
            "Keep one character for {price} gold. It stays your secret.", price=character_price(mover)
        )
    if phase is Phase.SELL:
        return (
            translator.gettext("Sell beads of one colour, or keep them for a larger set.")
            if mover.beads
            else translator.gettext("You have no beads to sell.")
        )
    if phase is not Phase.ACT or action is None:
        return translator.gettext(_PHASE_INSTRUCTIONS[phase])
    preview = action_preview(table, action)
    if refusal := preview.refusal(mover.gold):
        return translator.gettext("{reason} Pass, or undo and pick another action.", reason=translator.refusal(refusal))
    if action is Action.RECRUIT:
        return translator.gettext(
            "Characters score at the end. Keeping one will cost {price} gold.", price=preview.price
        )
    return translator.gettext(_QUAY_INSTRUCTIONS[action], **mover.numbers._asdict())


def _build_instruction(translator: Translator, table: Table, can_place: bool) -> str:
    left = table.mover.numbers.tiles_per_build - table.turn.tiles_placed
    count = translator.ngettext("You may place {n} tile.", "You may place {n} tiles.", left)
    if table.turn.tiles_placed:
        count = translator.ngettext("You may place {n} more tile.", "You may place {n} more tiles.", left)
    if can_place:
        return translator.gettext("{count} Pick a lit plot for your building.", count=count)
    if Pave().obstacle(table):
        return translator.gettext("No street can be laid, and you have no tile that can be placed.")
    if table.mover.tiles:
        return translator.gettext("{count} Your building needs a street beside it first.", count=count)
    return translator.gettext("{count} Streets are free; buildings must be bought first.", count=count)
