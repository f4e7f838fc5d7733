import hashlib
from importlib.resources import files

import pytest

from tests.support.murano import new


@pytest.mark.parametrize(
    ("edition", "digest"),
    [
        ("lagoon", "acefc4bb184d743f689683cbf06877e7338747f5fb4700929d4b88399b0d3785"),
        ("lagoon-2", "8fd801e17c3fe779eab8bcfd61ada79f5ac6f880a15ad77e0fa043def7039afd"),
    ],
)
def test_a_released_edition_never_changes(edition, digest):
    """New numbers need a new id, since stored games are replayed with this file."""
    text = files("app.domain.murano.editions").joinpath(f"{edition}.toml").read_text(encoding="utf-8")
    assert hashlib.sha256(text.encode()).hexdigest() == digest


@pytest.mark.parametrize(("variant", "start"), [("standard", (5, 5, 5, 2)), ("preview", (5, 0, 2, 5))])
def test_everyone_starts_alike(variant, start):
    assert {(p.gold, p.vp, p.gondoliers, p.reserve) for p in new(4, variant).table.players} == {start}


@pytest.mark.parametrize(
    ("seats", "piles", "islands", "aside", "characters"),
    [(2, [11, 9, 11, 9, 35], 5, 1, 33), (3, [11, 9, 11, 9, 35], 5, 1, 33), (4, [12, 12, 12, 12, 42], 6, 0, 35)],
)
def test_fewer_players_get_a_smaller_game(seats, piles, islands, aside, characters):
    table = new(seats).table
    assert [len(pile) for pile in table.piles] == piles
    assert (len(table.lands), len(table.set_aside), sum(table.character_deck)) == (islands, aside, characters)
