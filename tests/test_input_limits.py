import json
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.domain.errors import Invalid
from app.input_limits import InputLimits
from app.services.gameplay.records import read_record
from app.services.text import clean_name
from app.settings import SettingsError, load_settings
from tests.support import oversized
from tests.support.refusals import refused

TEXT = st.text('"\\[]{},: é\n9', max_size=8)
DOCUMENTS = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | TEXT,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(TEXT, inner, max_size=4),
    max_leaves=12,
)


def values_in(document):
    if isinstance(document, dict):
        return 1 + len(document) + sum(map(values_in, document.values()))
    return 1 + (sum(map(values_in, document)) if isinstance(document, list) else 0)


@pytest.mark.slow
@settings(derandomize=True, deadline=None, max_examples=60)
@given(DOCUMENTS, st.sampled_from([None, 2, 1500]))
def test_values_are_counted_exactly_whatever_the_strings_and_the_layout(document, indent):
    data, count = json.dumps(document, indent=indent, ensure_ascii=False).encode(), values_in(document)
    InputLimits(len(data), count).check_json(data)
    with refused("too_many_values"):
        InputLimits(len(data), count - 1).check_json(data)
    with refused("input_too_large"):
        InputLimits(len(data) - 1, count).check_json(data)


@pytest.mark.parametrize(
    ("within", "past", "code"),
    [
        (b"[" * 50 + b"]" * 49 + b",[]]", b"[" * 51 + b"]" * 51, "too_deep"),
        (b'["%b",-%b]' % (b"9" * 200, b"9" * 100), b"[-%b]" % (b"9" * 101), "number_too_long"),
        (b'["%b"]' % (b"[" * 63_998), b'["%b"]' % (b"a" * 63_999), "string_too_long"),
    ],
    ids=["nesting", "digits", "text"],
)
def test_input_at_a_limit_passes_and_one_step_past_it_does_not(within, past, code):
    limits = InputLimits(100_000, 100_000)
    limits.check_json(within)
    with refused(code):
        limits.check_json(past)


@pytest.mark.slow
def test_an_oversized_record_is_refused_by_its_limit():
    for data, words in oversized.uploads().values():
        with pytest.raises(Invalid, match=words):
            read_record(data, max_moves=10_000)


@pytest.mark.slow
def test_a_record_of_empty_moves_is_refused_in_less_memory_than_five_times_its_size():
    data, words = oversized.records()["empty moves"]
    tracemalloc.start()
    try:
        with pytest.raises(Invalid, match=words):
            read_record(data)
        assert tracemalloc.get_traced_memory()[1] < 5 * len(data)
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("field", ["moves", "players", "setup", "left_to_bot"])
def test_a_record_is_validated_only_up_to_the_first_error_of_a_list(field):
    record = {"format": 2, "game": "murano", "rules": 1, "edition": "", "variant": "", "players": [], "moves": []}
    with pytest.raises(Invalid, match="The record is wrong") as refusal:
        read_record(json.dumps(record | {field: [None] * 1000}).encode())
    assert refusal.value.__context__.error_count() == 1


@pytest.mark.parametrize(("content", "words"), [("#" * 1_000_001, "1000 KB"), ("\n" * 10_000, "10000")], ids=range(2))
def test_an_oversized_settings_file_is_refused_by_its_limit(tmp_path, content, words):
    (tmp_path / ".env").write_text(content)
    with pytest.raises(SettingsError, match=words):
        load_settings({}, tmp_path / ".env")


def test_a_name_of_endless_accents_is_too_long_but_one_that_composes_to_fit_is_not():
    assert clean_name("\u03b1\u0314\u0342\u0345" * 40) == "\u1f87" * 40
    with refused("name_too_long"):
        clean_name("a" + "\u0301\u0316" * 500_000)
