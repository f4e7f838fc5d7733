import pytest

from app.services.text import clean_name
from tests.support.refusals import refused


@pytest.mark.parametrize("name", ["李雷", "Zoë", "می\u200cخواهم", "דנה", "नमस्ते", "👩\u200d🎨", "<b>&'\"", "x" * 40])
def test_a_name_in_any_script_is_kept_as_typed(name):
    assert clean_name(name) == name


def test_spacing_and_accents_are_tidied():
    assert clean_name(" Zoe\u0308\t\n da\u00a0Mula ") == "Zoë da Mula"


@pytest.mark.parametrize(
    ("name", "code"),
    [
        *((blank, "name_empty") for blank in ("", "  ", "\u200b", "\u3164", "\u0301")),
        *((f"a{control}b", "name_unprintable") for control in ("\0", "\x1b", "\u202e", "\ud800")),
        ("x" * 41, "name_too_long"),
    ],
    ids=ascii,
)
def test_a_name_that_cannot_be_shown_is_refused(name, code):
    with refused(code):
        clean_name(name)
