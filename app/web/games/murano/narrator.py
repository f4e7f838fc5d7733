"""Murano's events as sentences for the game log."""

from collections.abc import Sequence
from typing import NamedTuple

from app.domain.game import Event
from app.domain.history import HistoryEntry
from app.domain.murano import events
from app.domain.murano.edition import Edition
from app.web.games.murano import names
from app.web.games.presenter import LogLine
from app.web.i18n.translator import Translator
from app.web.rendering.templates import Renderer


class MuranoNarrator(NamedTuple):
    edition: Edition

    def with_names(self, players: Sequence[str]) -> "MuranoNarrator":
        return self

    def split_by_seat(self, entry: HistoryEntry) -> tuple[HistoryEntry]:
        return (entry,)

    def line(self, renderer: Renderer, event: Event) -> LogLine | None:
        gettext, edition = renderer.gettext, self.edition
        match event:
            case events.Sailed(_, to, price):
                quay = gettext(names.QUAYS[edition.ring[to]])
                text = gettext("Sailed another ship to {quay}, for {price} gold.", quay=quay, price=price)
                return LogLine(
                    text if price else gettext("Sailed a ship to {quay}.", quay=quay), f"quay-{to}", minor=True
                )
            case events.Passed(gold):
                return LogLine(gettext("Passed, and took {gold} gold.", gold=gold) if gold else gettext("Passed."))
            case events.TookGold(gold):
                return LogLine(gettext("Took {gold} gold.", gold=gold), icon="coin")
            case events.Bought(tile, price):
                return LogLine(
                    gettext(
                        "Bought {building} for {price} gold.",
                        building=names.a_building(renderer, edition.tiles[tile]),
                        price=price,
                    ),
                    icon=tile,
                )
            case events.DrewCharacters(count):
                return LogLine(renderer.ngettext("Drew {n} character.", "Drew {n} characters.", count))
            case events.KeptCharacter(price):
                return LogLine(gettext("Kept one for {price} gold.", price=price), icon="card-back")
            case events.KeptNone():
                return LogLine(gettext("Kept none."))
            case events.KeptSpecial(card):
                return LogLine(
                    gettext("Chose the card {card}.", card=renderer.name(edition.specials[card].name)),
                    icon=f"face-{card}",
                )
            case events.Moored(island, colour, price):
                text = gettext("Moored at {island} for {price} gold.", island=edition.islands[island].name, price=price)
                return LogLine(text, f"{island}-{colour}", "gondolier")
            case events.Hired(price):
                return LogLine(gettext("Hired a gondolier for {price} gold.", price=price), icon="gondolier")
            case events.Dismissed(gold):
                return LogLine(gettext("Dismissed a gondolier for {gold} gold.", gold=gold), icon="coin")
            case events.TookIncome(island, gold):
                text = gettext("Collected {gold} gold on {island}.", gold=gold, island=edition.islands[island].name)
                return LogLine(text, island, "coin")
            case events.Produced(beads, vp):
                return LogLine(_production(renderer, beads, vp), icon="bag")
            case events.Sold(colour, count, gold):
                sold = renderer.ngettext("{n} bead", "{n} beads", count)
                text = gettext(
                    "Sold {beads} ({colour}) for {gold} gold.",
                    beads=sold,
                    colour=gettext(names.COLOURS[colour]),
                    gold=gold,
                )
                return LogLine(text, icon=f"bead-{colour}")
            case events.Laid(tile, site, gold):
                text = gettext("Laid a street on {island}.", island=names.island_of(edition, site))
                return LogLine(text + " " + gettext("+{gold} gold.", gold=gold) if gold else text, site, tile)
            case events.Built(tile, site, vp):
                text = gettext(
                    "Built {building} on {island}.",
                    building=names.a_building(renderer, edition.tiles[tile]),
                    island=names.island_of(edition, site),
                )
                return LogLine(f"{text} {_points(renderer, vp)}" if vp else text, site, tile)
            case events.LastRoundBegan():
                return LogLine(gettext("Two piles are empty: everyone else has one more turn."), icon="crown")
        return None


def _production(translator: Translator, beads: tuple[str, ...], vp: int) -> str:
    text = translator.gettext("Made no beads.")
    if beads:
        colours = names.colour_list(translator, beads)
        text = translator.ngettext("Made a bead: {colours}.", "Made {n} beads: {colours}.", len(beads), colours=colours)
    return f"{text} {_points(translator, vp)}" if vp else text


def _points(translator: Translator, vp: int) -> str:
    signed = f"{vp:+}".replace("-", "−")
    return translator.gettext("{points} VP.", points=signed)
