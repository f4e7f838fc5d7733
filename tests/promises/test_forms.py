"""A bookmark, a script or a page left open since a release still finds its route and its form fields."""

from pathlib import Path

from tests.promises.forms import form_lines
from tests.promises.library import breaches
from tests.promises.surface import application

SNAPSHOTS = sorted(Path(__file__).with_name("releases").glob("*/forms.txt"))


def test_no_route_or_field_was_taken_away_and_no_field_is_newly_required():
    now = form_lines(application())
    assert SNAPSHOTS
    for snapshot in SNAPSHOTS:
        assert breaches(set(snapshot.read_text(encoding="utf-8").splitlines()), now) == [], snapshot.parent.name
