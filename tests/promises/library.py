"""Every class, attribute and argument that a bot can reach from `murano_game`, printed as JSON.

The walk starts at the exports and at real games, and follows values, annotations and base classes. A class is listed by
its name and never by its module, so it may move within the private package.
"""

import dataclasses
import inspect
import json
import random
import subprocess
import sys
import typing
from collections import Counter, defaultdict
from collections.abc import Mapping
from enum import Enum
from functools import cached_property
from itertools import permutations, product

import murano_game
import murano_game.serenissima

# A line with this is a demand on callers: a new one breaks them, and one that goes does not.
DEMAND = " needs "
_GAMES = ("murano", "serenissima")
_MOVES_A_GAME = 300
# Computed properties can be slow, so they are read only on the first instances of a class.
_INSTANCES_IN_FULL = 20


def reachable():
    """By name, the lines of each thing of that name. A new process sees only the classes that a bot's would."""
    return json.loads(subprocess.check_output([sys.executable, "-m", __spec__.name]))


def losses(before, now):
    """Two games have classes of the same name, so each earlier class is compared with a class of its own."""
    lost = []
    for name, earlier in before.items():
        later = now.get(name, [])
        if len(later) < len(earlier):
            lost.append(f"gone: {name}")
            continue
        pairings = (zip(earlier, order, strict=True) for order in permutations(later, len(earlier)))
        changes = ([line for old, new in pairs for line in breaches(set(old), set(new))] for pairs in pairings)
        lost += min(changes, key=len)
    return lost


def breaches(before, now):
    gone = {line for line in before - now if DEMAND not in line}
    demands = {line for line in now - before if DEMAND in line and line.partition(DEMAND)[0] in before}
    return sorted(f"gone: {line}" for line in gone) + sorted(f"new demand: {line}" for line in demands)


def parameter_lines(name, function):
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        yield f"{name} takes {each.name}" + ("" if each.kind is each.KEYWORD_ONLY else f" at {place}")
        if each.default is each.empty and each.kind not in (each.VAR_KEYWORD, each.VAR_POSITIONAL):
            yield f"{name}{DEMAND}{each.name}"


def _is_ours(kind):
    return inspect.isclass(kind) and kind.__module__.partition(".")[0] not in sys.stdlib_module_names


def _public(names):
    return [name for name in names if not name.startswith("_")]


class _Walk:
    def __init__(self):
        # By class, what follows its name in each of its lines.
        self.classes = {}
        # It holds the values too, so that no id is used twice.
        self._seen, self._instances = {}, Counter()

    def value(self, value):
        if value is None or type(value) in (int, str, bool, float) or id(value) in self._seen:
            return
        self._seen[id(value)] = value
        if isinstance(value, Mapping):
            parts = [*value, *value.values()]
        else:
            parts = list(value) if isinstance(value, tuple | list | set | frozenset) else []
        if _is_ours(type(value)):
            parts += self._attributes(value)
        for part in parts:
            self.value(part)

    def _attributes(self, instance):
        kind = type(instance)
        self.kind(kind)
        self._instances[kind] += 1
        names = _public(getattr(instance, "__dict__", ()))
        self.classes[kind].update(f".{name}" for name in names)
        wanted = inspect.ismemberdescriptor if self._instances[kind] > _INSTANCES_IN_FULL else inspect.isdatadescriptor
        names += _public(name for base in kind.__mro__ for name, member in vars(base).items() if wanted(member))
        return [_read(instance, name) for name in names]

    def annotation(self, hint):
        self.kind(typing.get_origin(hint) or hint)
        for each in hint if isinstance(hint, list) else typing.get_args(hint):
            self.annotation(each)

    def function(self, name, function):
        for hint in typing.get_type_hints(function).values():
            self.annotation(hint)
        return {name, *parameter_lines(name, function)}

    def kind(self, kind):
        if not _is_ours(kind) or kind in self.classes:
            return
        lines = self.classes[kind] = {""}
        for base in filter(_is_ours, kind.__mro__):
            self.kind(base)
            for name in _public([*inspect.get_annotations(base), *vars(base)]):
                lines |= self._member(f".{name}", vars(base).get(name))
        for hint in map(typing.get_type_hints(kind).get, _public(typing.get_type_hints(kind))):
            self.annotation(hint)
        lines.update(f" is a {base.__name__}" for base in kind.__mro__[1:] if base.__name__ in _BASES_IN_USE)
        if issubclass(kind, Enum):
            lines.update(f".{name}" for name in kind.__members__)
            if not issubclass(kind, _REASON):
                lines.update(f".{each.name} = {each.value!r}" for each in kind if isinstance(each.value, int | str))
        elif dataclasses.is_dataclass(kind) or issubclass(kind, tuple):
            lines.update(parameter_lines("", kind))
        elif issubclass(kind, Exception):
            lines.update(parameter_lines("", kind.__init__))
        # Rare events and refusals, which the games below may not meet.
        if dataclasses.is_dataclass(kind) or issubclass(kind, Enum):
            for subclass in kind.__subclasses__():
                # `slots=True` leaves a discarded class of the same name behind.
                if getattr(sys.modules[subclass.__module__], subclass.__name__, None) is subclass:
                    self.kind(subclass)

    def _member(self, name, member):
        member = getattr(member, "__func__", member)
        if inspect.isfunction(member):
            return self.function(name, member)
        if isinstance(member, property | cached_property):
            self.function(name, member.fget if isinstance(member, property) else member.func)
        else:
            self.value(member)
        return {name}


_REASON = typing.get_type_hints(murano_game.Refusal.__init__)["reason"]
# These word the parts of a message, such as an edition's mistakes. Only the two members named are a refusal's reason.
_WORDINGS = {"CheckReason", "EditionReason", "FormatReason", "GoodName"}
_REASONS_AMONG_WORDINGS = {".BAD_EDITION", ".BAD_HOUSE_RULES"}
_BASES_IN_USE = {"tuple", "str", "int", "Exception", "Refusal", "Invalid", "Conflict", "Event"}


def _read(instance, name):
    try:
        return getattr(instance, name)
    except (AttributeError, LookupError, AssertionError):
        # Some properties have a value only in some phases.
        return None


def _values_of_a_game(game):
    rng = random.Random(1)
    match = murano_game.new_match(3, rng, game=game)
    for _ in range(_MOVES_A_GAME):
        if match.finished:
            break
        seat = match.to_move[0]
        yield match, match.view(None), match.position(seat), murano_game.situation_of(match, seat)
        moves = sorted(match.legal_moves(seat))
        verb = rng.choice(sorted({move.split()[0] for move in moves}))
        match, step = match.play(seat, rng.choice([move for move in moves if move.split()[0] == verb]), rng)
        yield step
    ended = match.game.stop(match.state)
    yield ended, match.game.view(ended, 0), match.game.scorers(ended)
    fresh = murano_game.new_match(3, rng, game=game)
    for seat, move in product(range(3), ("no such move", "end", "pass")):
        try:
            fresh.play(seat, move, rng)
        except murano_game.Refusal as refusal:
            yield refusal, murano_game.Refusal(refusal.reason)


def _describe():
    walk, found = _Walk(), defaultdict(list)
    for game in _GAMES:
        for value in _values_of_a_game(game):
            walk.value(value)
    for module in (murano_game, murano_game.serenissima):
        for export in module.__all__:
            name, thing = f"{module.__name__}.{export}", getattr(module, export)
            if inspect.isclass(thing):
                walk.kind(thing)
                lines = {name + line for line in walk.classes[thing]}
            elif callable(thing):
                lines = walk.function(name, thing)
            else:
                lines = {name, *(f"{name} holds {each!r}" for each in thing)}
            found[name].append(sorted(lines))
    # The built-in bots are known by their levels, and not by the names of their classes.
    bots = {f"bot_named{key}": murano_game.bot_named(*key) for key in product(murano_game.LEVELS, _GAMES)}
    for name, bot in bots.items():
        walk.value(bot)
        found[name].append(sorted(name + line for line in walk.classes[type(bot)]))
    # A bot tells refusals apart by `refusal.reason`, whichever enum holds the member.
    reasons = [kind for kind in walk.classes if issubclass(kind, _REASON)]
    members = {
        line
        for kind in reasons
        for line in walk.classes[kind]
        if kind.__name__ not in _WORDINGS or line in _REASONS_AMONG_WORDINGS
    }
    found["Refusal.reason"].append(sorted(f"Refusal.reason{line}" for line in members))
    for kind, lines in walk.classes.items():
        if kind not in (*reasons, *map(type, bots.values())) and not kind.__name__.startswith("_"):
            found[kind.__name__].append(sorted(kind.__name__ + line for line in lines))
    return {name: sorted(each) for name, each in sorted(found.items())}


if __name__ == "__main__":
    print(json.dumps(_describe(), indent=1))
