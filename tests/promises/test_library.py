"""A bot written against a release finds every class, attribute and argument that it could reach then."""

import json
from pathlib import Path

import pytest

from tests.promises.library import losses, reachable

SNAPSHOTS = sorted(Path(__file__).with_name("releases").glob("*/library.json"))


def test_nothing_that_a_bot_could_reach_is_lost():
    now = reachable()
    assert SNAPSHOTS
    for snapshot in SNAPSHOTS:
        assert losses(json.loads(snapshot.read_bytes()), now) == [], snapshot.parent.name


@pytest.mark.parametrize(
    ("now", "lost"),
    [
        ([["View.ports", "View.seat", "View.new"], ["View.seat"], ["View.other"]], []),
        ([["View.ports", "View.seat"], []], ["gone: View.seat"]),
        ([["View.ports", "View.seat"]], ["gone: View"]),
    ],
)
def test_a_class_of_the_same_name_hides_no_loss(now, lost):
    assert losses({"View": [["View.seat"], ["View.ports", "View.seat"]]}, {"View": now}) == lost
