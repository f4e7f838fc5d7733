"""Serenissima's events as sentences for the game log."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from app.domain.game import Event
from app.domain.history import HistoryEntry
from app.domain.serenissima import events
from app.domain.serenissima.state import GARRISON, SAILOR, Battle
from app.web.games.presenter import LogLine, countable_line
from app.web.games.serenissima import names
from app.web.i18n.translator import Noun, Translator
from app.web.rendering.templates import Renderer

# The panels show these events. In the log they would crowd out what matters.
_HIDDEN_EVENTS = (events.PhaseBegan, events.EndedPhase, events.RoundEnded, events.SealedBid)
# The log shows these events under no player's name.
_EVENTS_WITHOUT_ACTOR = (events.RoundBegan, events.BidsOpened, events.TookPlace, events.TookIncome, events.Deserted)


class SerenissimaNarrator(NamedTuple):
    players: tuple[str, ...] = ()

    def with_names(self, players: Sequence[str]) -> "SerenissimaNarrator":
        return SerenissimaNarrator(tuple(players))

    def split_by_seat(self, entry: HistoryEntry) -> list[HistoryEntry]:
        def actor(event: Event) -> int | None:
            if isinstance(event, _EVENTS_WITHOUT_ACTOR):
                return None
            return event.seat if isinstance(event, events.Sailed) else entry.seat

        shown = (event for event in entry.events if not isinstance(event, _HIDDEN_EVENTS))
        return [entry._replace(seat=seat, events=tuple(run)) for seat, run in groupby(shown, actor)]

    def line(self, renderer: Renderer, event: Event) -> LogLine | None:
        return (
            self._round_event(renderer, event) or self._trade_event(renderer, event) or self._sea_event(renderer, event)
        )

    def _name(self, translator: Translator, seat: int) -> str:
        if self.players:
            return translator.player(self.players[seat])
        return translator.gettext("Seat {number}", number=seat + 1)

    def _round_event(self, translator: Translator, event: Event) -> LogLine | None:
        gettext = translator.gettext
        match event:
            case events.RoundBegan(number):
                return LogLine(gettext("Round {number} begins.", number=number), minor=True)
            case events.SealedBid():
                return LogLine(gettext("Made a sealed bid."), minor=True)
            case events.OwnBid(ducats):
                return LogLine(gettext("Has bid {ducats} ducats.", ducats=ducats))
            case events.BidsOpened(bids, ranking):
                listed = [f"{self._name(translator, seat)}\N{NO-BREAK SPACE}{bids[seat]}" for seat in ranking]
                return LogLine(gettext("The bids: {bids}.", bids=translator.join_list(listed)), icon="phase-bid")
            case events.TookPlace(seat, place):
                return LogLine(
                    gettext("{name} takes place {place}.", name=self._name(translator, seat), place=place), minor=True
                )
            case events.TookIncome(seat, ducats):
                text = gettext(
                    "A capital pays {name} {ducats} ducats.", name=self._name(translator, seat), ducats=ducats
                )
                return LogLine(text, minor=True)
            case events.Deserted(seat, port):
                text = gettext(
                    "{name} loses {port}, which has no garrison.",
                    name=self._name(translator, seat),
                    port=names.zone(translator, port),
                )
                return LogLine(text, f"port-{port}")
        return None

    def _trade_event(self, renderer: Renderer, event: Event) -> LogLine | None:
        gettext, item = renderer.gettext, names.item
        match event:
            case events.AskedPrice(port, good, _):
                text = gettext(
                    "Asked the price of {good} at {port}.", good=item(renderer, good), port=names.zone(renderer, port)
                )
                return LogLine(text, f"port-{port}")
            case events.Quoted(port, good, _, price):
                return LogLine(
                    gettext("Named {price} ducats for {good}.", price=price, good=item(renderer, good)), f"port-{port}"
                )
            case events.Loaded(galley, port, good, price, _):
                forms = Noun("Loaded {good} at {port} for {price}.", "Loaded {n} {good} at {port} for {price} each.")
                return countable_line(
                    renderer,
                    forms,
                    f"galley-{galley}",
                    good,
                    good=item(renderer, good),
                    port=names.zone(renderer, port),
                    price=price,
                )
            case events.Launched(galley, port, _):
                text = gettext("Built galley {number} at {port}.", number=galley, port=names.zone(renderer, port))
                return LogLine(text, f"galley-{galley}", "galley")
            case events.Fortified(port, _):
                return LogLine(
                    gettext("Built a fort at {port}.", port=names.zone(renderer, port)), f"port-{port}", "fort"
                )
            case events.Hired(port, _):
                forms = Noun("Hired a sailor at {port}.", "Hired {n} sailors at {port}.")
                return countable_line(renderer, forms, f"port-{port}", SAILOR, port=names.zone(renderer, port))
            case events.Shifted(_, _, "garrison", to):
                forms = Noun("Took a sailor aboard galley {number}.", "Took {n} sailors aboard galley {number}.")
                return countable_line(renderer, forms, f"galley-{to}", minor=True, number=to)
            case events.Shifted(port, _, _, "garrison") | events.Landed(_, port):
                forms = Noun("Put a sailor ashore at {port}.", "Put {n} sailors ashore at {port}.")
                return countable_line(renderer, forms, f"port-{port}", minor=True, port=names.zone(renderer, port))
            case events.Shifted(_, "sailor", origin, to):
                forms = Noun(
                    "Moved a sailor from galley {number} to {other}.",
                    "Moved {n} sailors from galley {number} to {other}.",
                )
                return countable_line(renderer, forms, f"galley-{to}", minor=True, number=origin, other=to)
            case events.Shifted(_, good, origin, to):
                forms = Noun(
                    "Moved {good} from galley {number} to {other}.", "Moved {n} {good} from galley {number} to {other}."
                )
                return countable_line(
                    renderer, forms, f"galley-{to}", minor=True, good=item(renderer, good), number=origin, other=to
                )
            case events.Swapped(_, galley, _, other, _):
                forms = Noun(
                    "Made a swap between galleys {number} and {other}.",
                    "Made {n} swaps between galleys {number} and {other}.",
                )
                return countable_line(renderer, forms, f"galley-{galley}", minor=True, number=galley, other=other)
            case events.Dumped(galley, _, good):
                forms = Noun("Threw {good} overboard.", "Threw {n} {good} overboard.")
                return countable_line(renderer, forms, f"galley-{galley}", good=item(renderer, good))
            case events.Sold(_, port, good, price, bonus):
                text = gettext(
                    "Sold {good} at {port} for {price}.",
                    good=item(renderer, good),
                    port=names.zone(renderer, port),
                    price=price,
                )
                extra = " " + gettext("A new market: +{bonus}.", bonus=bonus) if bonus else ""
                return LogLine(text + extra, f"port-{port}", good)
        return None

    def _sea_event(self, translator: Translator, event: Event) -> LogLine | None:
        gettext = translator.gettext
        match event:
            case events.Sailed(_, galley, _, to):
                text = gettext("Sailed galley {number} to {zone}.", number=galley, zone=names.zone(translator, to))
                return LogLine(text, f"galley-{galley}", is_leg=True)
            case events.AskedPassage(galley, _, to, _):
                return LogLine(
                    gettext("Asked to sail on to {zone}.", zone=names.zone(translator, to)), f"galley-{galley}"
                )
            case events.AnsweredPassage(galley, _, _, allowed):
                text = (
                    gettext("Let galley {number} pass.", number=galley)
                    if allowed
                    else gettext("Stopped galley {number}.", number=galley)
                )
                return LogLine(text, f"galley-{galley}")
            case events.Fought(battle):
                return self._battle(translator, battle)
            case events.Sank(seat, galley, zone, _):
                return LogLine(
                    gettext("{name}’s galley {number} sank.", name=self._name(translator, seat), number=galley), zone
                )
            case events.TookPrize(galley, _, loser, _, cargo):
                text = gettext(
                    "Took {name}’s galley {number} as a prize.", name=self._name(translator, loser), number=galley
                )
                return LogLine(text, f"galley-{galley}", " ".join(("galley", *cargo)))
            case events.Conquered(_, port, loser):
                text = gettext("Took {port}.", port=names.zone(translator, port))
                if loser is not None:
                    text = gettext(
                        "Took {port} from {name}.",
                        port=names.zone(translator, port),
                        name=self._name(translator, loser),
                    )
                return LogLine(text, f"port-{port}", "phase-conquer")
        return None

    def _battle(self, translator: Translator, battle: Battle) -> LogLine:
        zone, ours, theirs, _ = battle
        rival = self._name(translator, theirs.seat)
        if theirs.post == GARRISON:
            text = translator.gettext(
                "Attacked {name}’s garrison at {port}.", name=rival, port=names.zone(translator, zone)
            )
        else:
            text = translator.gettext("Attacked {name}’s galley {number}.", name=rival, number=theirs.post)
        outcome = translator.gettext(
            "Rolled {die} against {other}: felled {slain} of {foes}, lost {lost} of {sailors}.",
            die=ours.die,
            other=theirs.die,
            slain=theirs.lost,
            foes=theirs.sailors,
            lost=ours.lost,
            sailors=ours.sailors,
        )
        return LogLine(f"{text} {outcome}", zone, f"die-{ours.die} die-{theirs.die}")
