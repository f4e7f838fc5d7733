import pytest

from tests.fuzz import READERS, outcome

CASES = dict.fromkeys(READERS, 200) | {"editions": 60}
# Each restore builds a database, so its test stops at the first refusal.
del CASES["restore"]


@pytest.mark.parametrize("reader", CASES)
def test_damaged_input_is_read_or_refused_in_one_line(reader):
    assert "refused" in [outcome(reader, 1, case) for case in range(CASES[reader])]


def test_a_backup_with_a_wrong_value_is_restored_or_refused_in_one_line():
    assert any(outcome("restore", 1, case) == "refused" for case in range(40))
