"""What the rules page says of an edition, with any house rules."""

from dataclasses import replace

from app.domain.game import Setup
from app.domain.murano import Murano
from app.domain.murano.edition import Edition, Kind
from app.domain.murano.editions import VARIANTS, edition_of
from app.web.games.murano import help_text, names, portraits
from app.web.games.murano.house_rules import describe_rulings
from app.web.i18n.translator import Translator
from app.web.rendering.caching import cache_large_fragment


def context(translator: Translator, setup: Setup) -> dict[str, object]:
    edition = edition_of(setup)
    # From the most players down. A card or an island may be in play with only some numbers.
    layouts = tuple(edition_of(replace(setup, seats=seats)) for seats in reversed(Murano.seat_counts))
    everything = _merged(edition, layouts)
    return {
        **portraits.page_context(everything),
        "edition": edition,
        "preview": edition_of(replace(setup, variant=VARIANTS[-1])),
        "seat_counts": [each.seats for each in layouts],
        "starts": {each.seats: each.starts for each in reversed(layouts)},
        "piles": [
            (kind, translator.gettext(names.PILES[kind]), [_pile_size(each, kind) for each in layouts]) for kind in Kind
        ],
        "out_of_play": [(each.seats, out) for each in layouts if (out := _missing(translator, everything, each))],
        "rulings": describe_rulings(translator, edition),
        "quays": [each for each in help_text.quay_topics(translator, edition) if _is_on_ring(each, edition)],
        "tiles": help_text.tile_topics(translator, edition),
        "specials": [help_text.special_topic(translator, card, everything) for card in everything.specials.values()],
        "characters": [
            help_text.character_topic(translator, card, everything) for card in everything.characters.values()
        ],
    }


@cache_large_fragment
def _merged(edition: Edition, layouts: tuple[Edition, ...]) -> Edition:
    """Cached, because the cards' texts are cached by the edition's identity."""
    return replace(
        edition,
        islands={key: island for each in layouts for key, island in each.islands.items()},
        characters={key: card for each in layouts for key, card in each.characters.items()},
        specials={key: card for each in layouts for key, card in each.specials.items()},
    )


def _is_on_ring(topic: help_text.HelpTopic, edition: Edition) -> bool:
    return topic.id.removeprefix("quay-") in edition.ring


def _pile_size(edition: Edition, kind: Kind) -> int:
    return len(edition.piles[kind]) - (edition.palaces_set_aside if kind is Kind.PALACE else 0)


def _missing(translator: Translator, everything: Edition, layout: Edition) -> str:
    out = [island.name for key, island in everything.islands.items() if key not in layout.islands]
    out += [translator.name(card.name) for key, card in everything.characters.items() if key not in layout.characters]
    out += [translator.name(card.name) for key, card in everything.specials.items() if key not in layout.specials]
    return translator.join_list(out)
