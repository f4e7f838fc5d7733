"""Display names of Serenissima's zones, powers, goods and phases."""

from collections import Counter
from collections.abc import Iterable

from app.domain.errors import translatable
from app.domain.serenissima.state import SAILOR, Galley, Phase
from app.web.rendering.templates import Renderer

ZONES = {
    "venice": translatable("Venice"),
    "genoa": translatable("Genoa"),
    "valencia": translatable("Valencia"),
    "istanbul": translatable("Istanbul"),
    "ragusa": translatable("Ragusa"),
    "marseille": translatable("Marseille"),
    "sardinia": translatable("Sardinia"),
    "civitavecchia": translatable("Civitavecchia"),
    "alboran": translatable("Alboran Sea"),
    "algiers": translatable("Algiers"),
    "balearic": translatable("Balearic Sea"),
    "barcelona": translatable("Barcelona"),
    "black-sea": translatable("Black Sea"),
    "smyrna": translatable("Smyrna"),
    "corfu": translatable("Corfu"),
    "barbary": translatable("Barbary Coast"),
    "tyrrhenian": translatable("Tyrrhenian Sea"),
    "naples": translatable("Naples"),
    "modon": translatable("Modon"),
    "rhodes": translatable("Rhodes"),
    "sicily": translatable("Sicily"),
    "ionian": translatable("Ionian Sea"),
    "tunis": translatable("Tunis"),
    "crete": translatable("Crete"),
    "levantine": translatable("Levantine Sea"),
    "antioch": translatable("Antioch"),
    "malta": translatable("Sea of Malta"),
    "libyan": translatable("Libyan Sea"),
    "tripoli": translatable("Tripoli"),
    "alexandria": translatable("Alexandria"),
    "acre": translatable("Acre"),
    "cyrene": translatable("Cyrene"),
}
# The powers, by the id of their capital.
POWERS = {
    "venice": translatable("Venice"),
    "genoa": translatable("Genoa"),
    "valencia": translatable("Spain"),
    "istanbul": translatable("The Turks"),
}
GOODS = {
    "wine": translatable("wine"),
    "iron": translatable("iron"),
    "lumber": translatable("lumber"),
    "cloth": translatable("cloth"),
    "gold": translatable("gold"),
    "spice": translatable("spice"),
    "gems": translatable("gems"),
}
# The six phases of a round. Picking places in the turn order is shown as part of bidding.
PHASES = {
    Phase.BID: translatable("Bid"),
    Phase.BUY: translatable("Buy"),
    Phase.MOVE: translatable("Sail"),
    Phase.ATTACK: translatable("Attack"),
    Phase.CONQUER: translatable("Conquer"),
    Phase.SELL: translatable("Sell"),
}


def zone(renderer: Renderer, zone_id: str) -> str:
    return renderer.gettext(ZONES[zone_id])


def item(renderer: Renderer, kind: str) -> str:
    """The name of a good, or "a sailor"."""
    return renderer.gettext("a sailor") if kind == SAILOR else renderer.gettext(GOODS[kind])


def goods(renderer: Renderer, kinds: Iterable[str]) -> str:
    return renderer.listing(_counted(renderer, kinds))


def sailors(renderer: Renderer, count: int) -> str:
    return renderer.ngettext("{n} sailor", "{n} sailors", count)


def aboard(renderer: Renderer, galley: Galley) -> str:
    return renderer.listing([sailors(renderer, galley.sailors), *_counted(renderer, galley.cargo)])


def _counted(renderer: Renderer, kinds: Iterable[str]) -> list[str]:
    return [(f"{n}×\N{NO-BREAK SPACE}" if n > 1 else "") + item(renderer, kind) for kind, n in Counter(kinds).items()]


def player(name: str) -> str:
    """Adds Unicode isolation marks, so that a right-to-left name does not reorder the words around it."""
    return f"\u2068{name}\u2069"
