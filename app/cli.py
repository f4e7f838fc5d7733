"""The `murano` command line. A failure prints one line and exits with a non-zero status.

Each bot worker imports this module again, so it imports little until it runs.
"""

import argparse
import logging
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NoReturn

from app import gc_tuning
from app.commands import CommandError
from app.domain.errors import Refusal


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"murano: {message} (see `{self.prog} --help`)\n")


def _whole_number(lowest: int, highest: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (text.isascii() and text.isdigit() and len(text) < 20 and lowest <= int(text) <= highest):
            raise argparse.ArgumentTypeError(f"must be a whole number from {lowest} to {highest}")
        return int(text)

    return read


def _parser() -> _Parser:
    from importlib.metadata import version

    parser = _Parser(prog="murano", description="An unofficial server for the board game Murano.")
    parser.add_argument("--version", action="version", version=version("murano-game"))
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    serve = commands.add_parser("serve", help="bring the database up to date, then serve the games")
    serve.add_argument("--host", help="the address to listen on (default: 127.0.0.1)")
    serve.add_argument("--port", type=_whole_number(0, 65535), default=8000, help="default: 8000; 0 picks a free one")
    serve.add_argument("--workers", type=_whole_number(1, 64), default=1, help="processes; more need Postgres")
    serve.add_argument("--share", action="store_true", help="let phones and computers on this network join")

    commands.add_parser("migrate", help="only bring the database up to date")

    admin = commands.add_parser("admin", help="make an admin, or a link that resets a password")
    tasks = admin.add_subparsers(dest="task", required=True, metavar="TASK")
    create = tasks.add_parser("create", help="make an admin's account")
    create.add_argument("name", metavar="NAME")
    create.add_argument("--password-stdin", action="store_true", help="read the password from the standard input")
    reset = tasks.add_parser("reset-link", help="print a link that resets an account's password")
    reset.add_argument("name", metavar="NAME")

    commands.add_parser("demo", help="fill an empty database with games to look at")

    backup = commands.add_parser("backup", help="copy the whole site into a file, while it runs")
    restore = commands.add_parser("restore", help="fill an empty database from a backup")
    for each in (backup, restore):
        each.add_argument("file", type=Path, metavar="FILE")
    backup.add_argument("--replace", action="store_true", help="also replace another site's backup, or a fuller one")
    backup.add_argument("--salvage", action="store_true", help="save the sound games of a damaged SQLite file")

    replay = commands.add_parser("replay", help="check a game record move by move")
    review = commands.add_parser("review", help="show where a recorded game was won, and each player's accuracy")
    for each in (replay, review):
        each.add_argument("file", type=Path, metavar="FILE")
        each.add_argument("--edition", metavar="ID-or-FILE", help="default: the one that the record names or carries")
    review.add_argument("--json", action="store_true", help="print every turn as JSON")
    replay.add_argument("--positions", action="store_true", help="print each position as a line of JSON")

    edition = commands.add_parser("edition", help="check, add or print an edition: a game's board, cards and numbers")
    tasks = edition.add_subparsers(dest="task", required=True, metavar="TASK")
    tasks.add_parser("check", help="say what is wrong with a file, or sum it up").add_argument("file", metavar="FILE")
    tasks.add_parser("list", help="list the editions of this site")
    tasks.add_parser("add", help="check a file, and offer it on this site").add_argument("file", metavar="FILE")
    tasks.add_parser("retire", help="stop offering an edition for new rooms").add_argument("id", metavar="ID")
    export = tasks.add_parser("export", help="print an edition's file, with comments")
    export.add_argument("id", metavar="ID")
    export.add_argument("--version", type=_whole_number(1, 10**9), help="default: the newest")
    schema = tasks.add_parser("schema", help="print the JSON Schema of a game's edition files")
    schema.add_argument("game", nargs="?", default="murano", metavar="GAME", help="default: murano")

    simulate = commands.add_parser("simulate", help="play bots against each other")
    simulate.add_argument("--game", help="default: the edition's game, or murano")
    simulate.add_argument("--edition", metavar="ID-or-FILE", help="default: the game's first edition")
    simulate.add_argument("--variant", help="default: the game's standard rules")
    simulate.add_argument("--options", default="{}", metavar="JSON", help="the game's choices, as in a record")
    simulate.add_argument("--bots", required=True, help="for each seat a level or module:Class, as in hard,random")
    simulate.add_argument("--games", type=_whole_number(1, 10**9), default=100, help="default: 100")
    simulate.add_argument("--seed", type=_whole_number(0, 2**63 - 1), help="default: a new one, which is printed")
    simulate.add_argument("--jobs", type=_whole_number(1, 61), help="processes (default: one for each core)")
    simulate.add_argument("--save", type=Path, metavar="DIR", help="write each game's record into this folder")
    simulate.add_argument("--json", action="store_true", help="print the result as JSON")
    return parser


def _run(args: argparse.Namespace) -> None:
    from app.settings import load_settings

    # Each command imports only what it needs, so that the small ones start quickly.
    match args.command:
        case "serve":
            with gc_tuning.long_lived():
                from app.commands.serve import serve

            serve(load_settings(), args.host, args.port, args.workers, args.share)
        case "migrate":
            from app.commands.migrate import migrate

            print(f"The database is up to date: {migrate(load_settings())}")
        case "admin" if args.task == "create":
            from app.commands.admin import create_admin

            create_admin(load_settings(), args.name, args.password_stdin)
        case "admin":
            from app.commands.admin import print_reset_link

            print_reset_link(load_settings(), args.name)
        case "demo":
            from app.commands.demo import demo

            print(demo(load_settings()))
        case "backup":
            from app.commands.backup import back_up

            back_up(load_settings(), args.file, args.replace, args.salvage)
        case "restore":
            from app.commands.backup import restore

            restore(load_settings(), args.file)
        case "replay":
            from app.commands.replay import replay_file

            replay_file(args.file, args.positions, args.edition)
        case "review":
            from app.commands.review import review_file

            review_file(args.file, args.json, args.edition)
        case "edition":
            _run_edition(args)
        case "simulate":
            from app.commands.simulate import build_series, simulate

            series = build_series(args.game, args.variant, args.bots, args.games, args.seed, args.options, args.edition)
            simulate(series, args.jobs, args.save, args.json)


def _run_edition(args: argparse.Namespace) -> None:
    from app.commands import edition

    match args.task:
        case "check":
            edition.check(args.file)
        case "export":
            edition.export(args.id, args.version)
        case "add":
            edition.add(args.file)
        case "list":
            from app.commands.site_editions import print_list

            print_list()
        case "retire":
            from app.commands.site_editions import retire

            retire(args.id)
        case "schema":
            edition.print_schema(args.game)


def main(arguments: Sequence[str] | None = None) -> None:
    gc_tuning.raise_thresholds()
    from app.settings import SettingsError

    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    if hasattr(sys.stdout, "reconfigure"):
        # A console that cannot show a name should not stop the command.
        sys.stdout.reconfigure(errors="replace")
    try:
        _run(_parser().parse_args(arguments))
        sys.stdout.flush()
    except (CommandError, Refusal, SettingsError) as error:
        sys.exit(f"murano: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        # The pipe was closed, as by `| head`. Redirect stdout, or Python's flush at exit would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
