"""The public surface, a line for each thing. `python -m tests.promises.surface` adds what is new to `surface.txt`."""

import argparse
import dataclasses
import inspect
import json
import tempfile
from enum import Enum
from importlib.resources import files
from pathlib import Path

import murano_game
import murano_game.serenissima
from app import cli
from app.bootstrap import build_app, build_context
from app.domain.catalogue import GAMES, format_of
from app.settings import Settings
from tests.promises.library import DEMAND, breaches, parameter_lines

SNAPSHOT = Path(__file__).with_name("surface.txt")


def promised():
    return set(SNAPSHOT.read_text(encoding="utf-8").splitlines())


def application():
    with tempfile.TemporaryDirectory() as folder:
        return build_app(build_context(Settings(data_dir=folder)))


def offered():
    schema = application().openapi()
    return {*api_lines(schema), *command_lines(cli._parser()), *_setting_lines(), *_python_lines(), *_game_lines()}


def api_lines(schema):
    for path, methods in schema["paths"].items():
        for method, operation in methods.items():
            call = f"{method.upper()} {path}"
            yield call
            for each in operation.get("parameters", ()):
                yield f"{call} takes ?{each['name']}" if each["in"] != "path" else call
                if each["required"] and each["in"] != "path":
                    yield f"{call}{DEMAND}?{each['name']}"
            for body in operation.get("requestBody", {}).get("content", {}).values():
                yield f"{call} takes {_type_of(body['schema'])}"
            for status, answer in operation["responses"].items():
                if status.startswith("2"):
                    shapes = [_type_of(body["schema"]) for body in answer.get("content", {}).values()]
                    yield " ".join([call, "gives", status, *shapes])
    for name, model in schema["components"]["schemas"].items():
        yield f"schema {name}"
        yield from (f"schema {name} has {value!r}" for value in model.get("enum", ()))
        for field, shape in model.get("properties", {}).items():
            yield from (f"schema {name}.{field}: {_type_of(each)}" for each in shape.get("anyOf", [shape]))
        if any(line.get("$ref", "").endswith(f"/{name}") for line in _bodies(schema)):
            yield from (f"schema {name}{DEMAND}{field}" for field in model.get("required", ()))


def _bodies(schema):
    operations = (operation for methods in schema["paths"].values() for operation in methods.values())
    return [body["schema"] for each in operations for body in each.get("requestBody", {}).get("content", {}).values()]


def _type_of(shape):
    if "anyOf" in shape:
        return "|".join(map(_type_of, shape["anyOf"]))
    if shape.get("type") == "array":
        return f"[{_type_of(shape.get('items', {}))}]"
    return shape.get("$ref", "").rpartition("/")[2] or shape.get("type", "any")


def command_lines(parser):
    yield parser.prog
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for command in action.choices.values():
                yield from command_lines(command)
        else:
            for name in action.option_strings or [action.metavar]:
                yield f"{parser.prog} takes {name}"
                if action.required:
                    yield f"{parser.prog}{DEMAND}{name}"


def _setting_lines():
    return (f"setting MURANO_{name.upper()}" for name in Settings.model_fields)


def _python_lines():
    for module in (murano_game, murano_game.serenissima):
        for name in module.__all__:
            yield from _member_lines(f"{module.__name__}.{name}", getattr(module, name))


def _member_lines(name, thing):
    yield name
    if inspect.isfunction(thing):
        yield from parameter_lines(name, thing)
    elif inspect.isclass(thing):
        fields = [each.name for each in dataclasses.fields(thing)] if dataclasses.is_dataclass(thing) else []
        members = thing.__members__ if issubclass(thing, Enum) else dict.fromkeys(fields) | vars(thing)
        for member, value in members.items():
            if not member.startswith("_"):
                yield from _member_lines(f"{name}.{member}", value)


def _game_lines():
    for game in GAMES.values():
        yield from (f"game {game.id} edition {edition}" for edition in game.editions)
        yield from (f"game {game.id} variant {variant}" for variant in game.variants)
        schema = json.loads(files(murano_game).joinpath(f"schemas/{game.id}.json").read_bytes())
        yield from (f"game {game.id} edition file has {line}" for line in _edition_lines(schema))
        house_rules = format_of(game.id).house_rules(format_of(game.id).file(game.editions[0]))
        yield from (f"game {game.id} house rule {option}" for option in house_rules.keys)


def _edition_lines(shape):
    """The keys and words of a JSON Schema, without their places, since most recur for each number of players."""
    if isinstance(shape, dict):
        yield from (f"key {key}" for key in shape.get("properties", ()))
        yield from (f"word {word}" for word in shape.get("enum", ()))
    for part in shape.values() if isinstance(shape, dict) else shape if isinstance(shape, list) else ():
        yield from _edition_lines(part)


if __name__ == "__main__":
    lines = offered() | (promised() if SNAPSHOT.exists() else set())
    if SNAPSHOT.exists() and (broken := breaches(promised(), offered())):
        raise SystemExit("\n".join(broken))
    SNAPSHOT.write_text("".join(f"{line}\n" for line in sorted(lines)), encoding="utf-8")
