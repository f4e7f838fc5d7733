"""Murano's part of the edition editor: what its forms offer, and the cards as players will see them."""

import json
from collections.abc import Mapping

from markupsafe import Markup

from app.domain.editions.file import EditionFile
from app.domain.editions.problems import Problem
from app.domain.editions.shapes import Data
from app.domain.murano.counts import ADJACENCY_COUNTS, BEAD_COUNTS, HOLDER_COUNTS, MOORING_COUNTS, TILE_COUNTS
from app.domain.murano.edition import CUSTOMER_COLOURS, Action, Kind, Rulings
from app.domain.murano.editions import VARIANTS, edition_for, unfinished
from app.domain.murano.editions.format import SHAPE
from app.domain.murano.editions.resolving import tile_for
from app.web.games.murano import card_text, editor_words, hand, names, portraits
from app.web.games.murano.house_rules import FLAGS
from app.web.i18n.translator import Translator
from app.web.rendering.caching import cache_fragment, cache_per_edition
from app.web.rendering.templates import Renderer

_DECKS = ("characters", "specials")
_SPRITE = Markup('<svg class="sprite" aria-hidden="true" width="0" height="0"><defs>{}</defs></svg>')


class MuranoEditor:
    template = "games/murano/editor.html"

    def context(self, renderer: Renderer) -> Mapping[str, object]:
        vocabulary = _vocabulary(renderer)
        # Jinja's `tojson` would sort the keys, whose order is that of the menus.
        return {
            "vocabulary": json.dumps(vocabulary, ensure_ascii=False),
            "busy_streets": list(vocabulary["tiles"][Kind.STREET])[1:],
        }

    def board_of(self, data: Data, seats: int) -> EditionFile | None:
        return unfinished.board_of(data, seats)

    def card_faces(self, renderer: Renderer, data: Data) -> Mapping[str, Mapping[str, Markup]]:
        islands = json.dumps({key: str(each["name"]) for key, each in data["islands"].items()})
        # Each card is cached with only what its text depends on, so a save renders only the cards that changed.
        given = {"characters": (islands, "{}"), "specials": ("{}", json.dumps(data["numbers"]))}
        return {
            deck: {key: _face(renderer, deck, key, json.dumps(card), *given[deck]) for key, card in data[deck].items()}
            for deck in _DECKS
        }

    def card_names(self, translator: Translator, file: EditionFile, seats: int) -> Mapping[str, str]:
        edition = edition_for(file, VARIANTS[0], seats)
        cards = edition.characters, edition.specials
        return {key: translator.name(deck[key].name) for deck in cards for key in deck}

    def word_problem(self, translator: Translator, problem: Problem) -> str:
        message = problem.message
        if by_place := editor_words.PROBLEMS_BY_PLACE.get((*problem.place[-1:], message.reason)):
            return translator.gettext(by_place, **message.facts)
        if message.reason not in editor_words.PROBLEMS:
            return translator.refusal(message)
        facts = dict(message.facts)
        if "quay" in facts:
            facts["quay"] = translator.gettext(names.QUAYS[Action(str(facts["quay"]))])
        if "site" in facts:
            facts["site"] = str(facts["site"]).rpartition("-")[2]
        return translator.gettext(editor_words.PROBLEMS[message.reason], **facts)


@cache_fragment()
def _face(renderer: Renderer, deck: str, key: str, card: str, islands: str, numbers: str) -> Markup:
    edition = unfinished.edition_with_card(deck, key, *map(json.loads, (card, islands, numbers)))
    if edition is None:
        return Markup()
    portrait = Markup(renderer.page("games/murano/generated_portraits.svg", **portraits.page_context(edition)))
    sprite = _SPRITE.format(portrait)
    if deck == "characters":
        return sprite + hand.face(renderer, edition, edition.characters[key], 0)
    special = edition.specials[key]
    text = card_text.special(renderer, special, edition)
    return sprite + renderer.macro(hand.TEMPLATE, "face", key, renderer.name(special.name), text, ())


@cache_per_edition
def _vocabulary(renderer: Renderer) -> Data:
    """The forms take their limits from the format's schema, and their choices and words from here."""

    def translated(messages: Mapping[str, str]) -> dict[str, str]:
        # `name` leaves the placeholders for the script to fill.
        return {key: renderer.name(message) for key, message in messages.items()}

    def counts(words: tuple[str, ...]) -> dict[str, str]:
        return {word: card_text.noun(renderer, word, 2) for word in words}

    schema, words = SHAPE.schema(), translated(editor_words.WORDS)
    piles = schema["properties"]["piles"]["properties"]
    return {
        "schema": schema,
        "words": words,
        "labels": {table: translated(labels) for table, labels in editor_words.LABELS.items()},
        "numberGroups": [(renderer.gettext(title), keys) for title, keys in editor_words.NUMBER_GROUPS.items()],
        "usualRulings": Rulings._field_defaults,
        "ifUnticked": {
            option: renderer.gettext("If not ticked: {rule}", rule=renderer.gettext(flag.if_false))
            for option, flag in FLAGS.items()
        },
        "quays": translated({action.value: name for action, name in names.QUAYS.items()}),
        "piles": translated({kind.value: name for kind, name in names.PILES.items()}),
        "tiles": {
            kind.value: {
                tile: names.capitalised(names.tile_name(renderer, tile_for(tile, kind)))
                for tile in piles[kind]["propertyNames"]["enum"]
            }
            for kind in Kind
        },
        "customers": {colour: renderer.gettext(names.COLOURS[colour]) for colour in CUSTOMER_COLOURS},
        "counts": [
            {"title": words["onIsland"], "ofTiles": True, "words": counts(TILE_COUNTS)},
            {"title": words["moorings"], "ofTiles": False, "words": counts(MOORING_COUNTS)},
            {"title": words["held"], "ofTiles": False, "words": counts(BEAD_COUNTS + HOLDER_COUNTS)},
            {"title": words["adjacent"], "ofTiles": True, "words": counts(tuple(ADJACENCY_COUNTS))},
        ],
    }
