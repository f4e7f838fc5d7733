"""Display names of Serenissima's zones, powers, goods and phases."""

from collections import Counter
from collections.abc import Iterable

from app.domain.errors import translatable
from app.domain.serenissima.state import SAILOR, Galley, Phase
from app.web.i18n.translator import Translator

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


def zone(translator: Translator, zone_id: str) -> str:
    return translator.gettext(ZONES[zone_id])


def item(translator: Translator, kind: str) -> str:
    """The name of a good, or "a sailor"."""
    return translator.gettext("a sailor") if kind == SAILOR else translator.gettext(GOODS[kind])


def goods(translator: Translator, kinds: Iterable[str]) -> str:
    return translator.join_list(_counted(translator, kinds))


def sailors(translator: Translator, count: int) -> str:
    return translator.ngettext("{n} sailor", "{n} sailors", count)


def aboard(translator: Translator, galley: Galley) -> str:
    return translator.join_list([sailors(translator, galley.sailors), *_counted(translator, galley.cargo)])


def _counted(translator: Translator, kinds: Iterable[str]) -> list[str]:
    return [(f"{n}×\N{NO-BREAK SPACE}" if n > 1 else "") + item(translator, kind) for kind, n in Counter(kinds).items()]
