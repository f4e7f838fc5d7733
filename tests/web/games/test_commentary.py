"""The reasons that hints and reviews give."""

import json

import pytest

from app.bots.review import ends_decision
from app.domain.effects import drawbacks, merits
from app.domain.murano import effects as murano_effects
from app.domain.record import replay
from app.domain.serenissima import effects as serenissima_effects
from app.web.games.registry import COMMENTATORS
from app.web.i18n.languages import LANGUAGES
from app.web.rendering.templates import renderer_for
from tests.support.reviews import Scripted

KINDS = {"murano": murano_effects.EffectKind, "serenissima": serenissima_effects.EffectKind}


def decisions(record):
    matches, first = list(replay(record)), 0
    for number, played in enumerate(record.moves):
        if ends_decision(matches[number], played, matches[number + 1]):
            yield matches[first], played.seat, [each.move for each in record.moves[first : number + 1]]
            first = number + 1


@pytest.mark.slow
@pytest.mark.parametrize("name", KINDS)
def test_the_decisions_of_whole_games_are_explained_in_each_language(name):
    commentator, seen = COMMENTATORS[name], set()
    for level, seats in [("normal", 2), ("random", 3), ("easy", 4)]:
        game = Scripted(name, seats)
        game.play_until(lambda _, game=game: game.session.seq > 700, level)
        for match, seat, moves in decisions(game.record):
            view, rivals = match.view(seat), [match.view(each) for each in range(seats) if each != seat]
            json.dumps(commentator.marks(view, moves))
            for effect in commentator.effects(view, moves, rivals):
                texts = [commentator.describe(renderer_for(each), view, effect, "ABCD") for each in LANGUAGES]
                assert texts[0] not in texts[1:]
                assert not any("  " in text or " ." in text for text in texts), texts
                seen.add(effect.kind)

    assert len(seen) > len(KINDS[name]) * 0.8


@pytest.mark.slow
def test_only_hindsight_tells_what_a_tile_does_for_a_rivals_card():
    commentator, game, names = COMMENTATORS["murano"], Scripted(seats=4).play_until(lambda _: False), "ABCD"
    told = [
        (match, seat, moves, effect)
        for match, seat, moves in decisions(game.record)
        for effect in commentator.effects(match.view(seat), moves, [match.view(each) for each in {0, 1, 2, 3} - {seat}])
        if effect.kind is murano_effects.EffectKind.RIVAL_CARD_GAINS
    ]

    assert told
    for match, seat, moves, effect in told:
        text = commentator.describe(renderer_for("en"), match.view(seat), effect, names)
        assert text.startswith(
            f"In hindsight, it adds {effect.amount} VP to \u2068{names[effect.rival]}\u2069’s hidden"
        )
        assert effect.thing in match.view(effect.rival).characters
        assert effect.thing not in {each.thing for each in commentator.effects(match.view(seat), moves)}


def test_starting_the_last_round_speaks_for_the_bots_move_and_against_the_players():
    view = Scripted().match.view(0)
    piles = view.table.piles._replace(street=(), shop=("shop-red",))
    view = view._replace(table=view.table._replace(piles=piles))
    ending, waiting = (murano_effects.effects_of(view, ["sail 0 1", move]) for move in ("buy shop", "pass"))

    for reasons in (merits(ending, waiting), drawbacks(ending, waiting)):
        assert murano_effects.EffectKind.LAST_ROUND in [each.kind for each in reasons]
