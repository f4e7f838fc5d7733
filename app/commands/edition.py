"""`murano edition`, and the edition that any command names. Only what needs the database loads its modules."""

import re
import sys
from importlib.resources import files
from pathlib import Path

from app.commands import CommandError
from app.domain.catalogue import format_of, game_named
from app.domain.editions.export import export_edition
from app.domain.editions.file import EditionFile
from app.domain.editions.problems import MAX_PROBLEMS, BadEdition
from app.domain.editions.reading import shipped_editions, warnings_of
from app.domain.editions.shapes import ID_PATTERN, folded
from app.edition_files import load_edition


def find_edition(name: str, version: int | None = None) -> EditionFile:
    """Takes the id of an edition that ships, else the path of a file, else the id of one of the site's editions."""
    edition_id = folded(name)
    is_site_id = re.fullmatch(ID_PATTERN, edition_id) and edition_id not in shipped_editions()
    if version is not None or (is_site_id and not Path(name).is_file()):
        from app.commands.site_editions import stored_edition

        if file := stored_edition(name, version):
            return file
    return load_edition(name)


def _checked(name: str) -> EditionFile:
    """Prints all the mistakes of a file that has several. The failure itself is one line, with the first."""
    try:
        return load_edition(name)
    except BadEdition as bad:
        count, first = len(bad.problems), bad.problems[0].located
        if count == 1:
            raise CommandError(f"The edition has a mistake: {first}") from None
        print("\n".join(str(each.located) for each in bad.problems), flush=True)
        more = " or more" if count == MAX_PROBLEMS else ""
        raise CommandError(f"The edition has {count}{more} mistakes. The first: {first}") from None


def check(name: str) -> None:
    file = _checked(name)
    print(f"{file.name} ({file.id}) is a valid edition of {file.game.title()}.")
    by_seats = {seats: format_of(file.game).summary(file, seats) for seats in game_named(file.game).seat_counts}
    rows = {"players": list(by_seats)}
    for summary in by_seats.values():
        for thing, count in summary.items():
            rows.setdefault(thing, []).append(count)
    for thing, counts in rows.items():
        print(f"{thing.capitalize():14}" + "".join(f"{count:5}" for count in counts))
    _print_warnings(file)


def add(name: str) -> None:
    from app.commands import site_editions

    file = _checked(name)
    site_editions.add(file)
    _print_warnings(file)


def _print_warnings(file: EditionFile) -> None:
    for problem in warnings_of(file):
        print(f"Warning: {problem.located}")


def export(name: str, version: int | None) -> None:
    # TOML is UTF-8, whatever the console uses.
    sys.stdout.buffer.write(export_edition(find_edition(name, version)).encode())


def print_schema(game_id: str) -> None:
    schema = files("murano_game").joinpath(f"schemas/{game_named(game_id).id}.json")
    print(schema.read_text(encoding="utf-8"), end="")
