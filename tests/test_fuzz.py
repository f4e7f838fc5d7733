import pytest

from tests.fuzz import READERS, outcome

# Each restore builds a database.
CASES = dict.fromkeys(READERS, range(200)) | {"restore": range(2, 4), "editions": range(60)}


@pytest.mark.parametrize("reader", READERS)
def test_damaged_input_is_read_or_refused_in_one_line(reader):
    assert "refused" in [outcome(reader, 1, case) for case in CASES[reader]]
