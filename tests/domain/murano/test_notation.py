import pytest

from app.domain.errors import MalformedMove
from app.domain.murano.notation import parse
from tests.support.refusals import refused


@pytest.mark.parametrize("text", ["", "fly", "\0", "\ud800", "x" * 10_000], ids=range(5))
def test_an_unknown_word_is_no_move(text):
    with refused("unknown_move", MalformedMove) as caught:
        parse(text)
    assert str(caught.value).isprintable()
    assert len(str(caught.value)) < 200


@pytest.mark.parametrize(
    "text",
    [
        "sail 0",
        "sail 0 1 2",
        "sail a b",
        "sail -1 0",
        "sail 00 1",
        "sail ٠ ١",
        "sail ² 3",
        "end now",
        "produce " + "9" * 5000,
    ],
    ids=range(9),
)
def test_a_misspelt_move_is_shown_its_form(text):
    with refused("move_form", MalformedMove):
        parse(text)


@pytest.mark.parametrize("text", ["sail 16 17", "end", "build shop-red donato-b1", "sell red 2"])
def test_a_move_is_written_as_it_is_read(text):
    assert str(parse(text)) == text
