import re

from app.paths import STATIC


def test_every_file_that_a_stylesheet_names_exists():
    named = [
        sheet.parent / address
        for sheet in (STATIC / "css").rglob("*.css")
        for address in re.findall(r'url\("(\.[^"]+)"\)', sheet.read_text())
    ]
    assert named
    assert [path for path in named if not path.is_file()] == []
