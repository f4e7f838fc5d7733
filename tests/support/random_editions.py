"""Seeded random editions and house rules that pass the checks, and a random game in any set-up."""

import random
from functools import cache

from app.domain.catalogue import format_of, game_for, new_setup
from app.domain.chance import RecordingChance
from app.domain.editions.problems import BadEdition
from app.domain.editions.reading import check_edition
from app.domain.log_entries import PlayedMove
from app.domain.match import Match
from app.domain.murano.counts import COUNTS, ISLAND_COUNTS, TILE_COUNTS
from app.domain.murano.edition import CUSTOMER_COLOURS, Action, Numbers
from app.domain.record import Record
from app.domain.serenissima.editions.format import GOODS

# Names must stay text wherever they are shown.
NAMES = [
    "Isola",
    "<b>Bold</b>",
    "{0} {x}",
    "A & \"B\" 'C'",
    "=1+1",
    "Çà et là",
    "جزيرة",
    "100% \\n",
    "Sant’ Erasmo " * 3,
]
MAX_MOVES = 60_000


@cache
def random_edition(seed, game="murano"):
    """An `EditionFile` with the id `random-SEED`. Give it to `new_setup(edition=)` or `edition_for`."""
    rng = random.Random(f"{game} {seed}")
    for _ in range(100):
        data = format_of(game).file({"murano": "lagoon", "serenissima": "mediterranean"}[game]).data
        data |= {"id": f"random-{seed}", "name": _name(rng)}
        {"murano": _murano, "serenissima": _serenissima}[game](data, rng)
        try:
            return check_edition(data)
        except BadEdition as bad:
            refusal = bad
    raise refusal


def random_house_rules(file, seed):
    """Flips about half of the flags, and changes some numbers."""
    rng, usual = random.Random(seed), format_of(file.game).usual_rules(file, "standard", 4)
    rules = {name: not each for name, each in usual.items() if isinstance(each, bool) and rng.random() < 0.5}
    if file.game == "serenissima":
        limits = {"garrison_limit": rng.randint(0, 6), "sailor_limit": rng.choice([0, 14]), "goods_limit": seed % 5}
        return rules | limits | {"start_garrison": rng.randint(0, 12), "start_sailors": rng.randint(1, 2)}
    cards = [*file.data["characters"], *file.data["specials"]]
    return rules | {
        "leave_out": rng.sample(cards, 2),
        "start_gold": [rng.randint(0, 9) for _ in range(rng.randint(1, 4))],
        "tile_limit": rng.randint(0, 3),
    }


def random_setup(seed, game="murano", house_rules=False):
    file, variants = random_edition(seed, game), game_for(new_setup(game, 2)).variants
    options = random_house_rules(file, seed) if house_rules else None
    return new_setup(game, 2 + seed % 3, edition=file, variant=variants[seed // 3 % 2], options=options)


def random_game(setup, seed=0):
    """Plays to the end. Returns the record and the last match. A verb is picked first, so that rare ones come up."""
    rng, game, moves = random.Random(seed), game_for(setup), []
    first = RecordingChance(rng)
    match = Match(game, game.start(setup, first))
    while match.to_move:
        assert len(moves) < MAX_MOVES, "the game does not end"
        seat, chance = match.to_move[0], RecordingChance(rng)
        legal = match.legal_moves(seat)
        verb = rng.choice(sorted({move.split()[0] for move in legal}))
        move = rng.choice([move for move in legal if move.split()[0] == verb])
        match, _ = match.play(seat, move, chance)
        moves.append(PlayedMove(seat, move, chance.drawn))
    return Record(setup, tuple("ABCD"[: setup.seats]), first.drawn, tuple(moves)), match


def _name(rng):
    return rng.choice(NAMES)


def _murano(data, rng):
    data["ring"] = _ring(rng)
    if rng.random() < 0.3:
        data["players"] = {"2": {"ring": _ring(rng), "start": {"gold": [4, 6]}}}
    data["start"] = {
        "gold": [rng.randint(2, 9) for _ in range(rng.randint(1, 4))],
        "vp": rng.choice([0, 5, [3, 4, 5, 6]]),
        "gondoliers": rng.randint(2, 6),
        "reserve": rng.randint(0, 3),
    }
    for name in rng.sample(Numbers._fields, 10):
        data["numbers"][name] = max(0, data["numbers"][name] + rng.randint(-1, 2))
    data["islands"] = {f"isle-{number}": _island(rng) for number in range(rng.randint(2, 9))}
    streets = {"-".join(["street", *rng.choices(CUSTOMER_COLOURS, k=rng.randint(0, 3))]): 0 for _ in range(9)}
    data["piles"]["street"] = streets
    for kind, pile in data["piles"].items():
        most = 12 if len(pile) == 1 and kind != "street" else 5
        pile |= {tile: [rng.randint(1, most) for _ in range(rng.randint(1, 3))] for tile in pile}
    data["set_aside"] = {"palaces": rng.randint(0, 2), "characters": rng.randint(0, 5)}
    data["beads"] = {colour: rng.randint(0, 12) for colour in data["beads"]}
    data["specials"] = {f"special-card-{number}": _special(rng) for number in range(rng.randint(0, 16))}
    islands = list(data["islands"])
    data["characters"] = {f"person-{number}": _character(rng, islands) for number in range(rng.randint(14, 45))}


def _ring(rng):
    spaces = [*map(str, Action), *rng.choices(list(map(str, Action)), k=rng.randint(0, 25))]
    if rng.random() < 0.3:
        missing = rng.choice(["special", "crew", "income", "production", "palace", "gold"])
        spaces = [each for each in spaces if each != missing]
    rng.shuffle(spaces)
    return {"spaces": spaces, "ships": sorted(rng.sample(range(len(spaces)), rng.randint(1, len(spaces) * 2 // 3)))}


def _map(rng):
    side = rng.choice([4, 5, 5, 8])
    columns, rows = rng.randint(2, side), rng.randint(2, side)
    return ["".join(rng.choices("#=.", (5, 4, 2), k=columns)) for _ in range(rows)]


def _island(rng):
    extra = rng.choice([{}, {}, {}, {"min_players": rng.randint(3, 4)}, {"max_players": 3}, {"maps": {"2": _map(rng)}}])
    return {"name": _name(rng), "map": _map(rng)} | extra


def _special(rng):
    names = rng.sample(Numbers._fields, rng.randint(0, 3))
    changes = {name: rng.choice([-2, -1, 1, 2]) for name in names}
    return {
        "name": _name(rng),
        "vp": rng.randint(0 if changes else 1, 4),
        "gold": rng.choice([0, 5]),
        "changes": changes,
    }


def _character(rng, islands):
    def count():
        return rng.choice(rng.choice([TILE_COUNTS, TILE_COUNTS, COUNTS]))

    def counts():
        return " + ".join(count() for _ in range(rng.choice([1, 1, 2, 3])))

    def condition():
        return f"{counts()} {rng.choice(['==', '<=', '>=', '>=', '<', '>'])} {rng.choice([counts(), 1, 2, 3])}"

    gains = [
        {"vp": rng.randint(4, 16)},
        {"per": {count(): rng.choice([-1, 1]), count(): 3}, "vp": 1, "cap": rng.randint(8, 20)},
        {"per": {count(): rng.randint(1, 4)}, "cap": rng.randint(8, 20)},
        {"sets": {"vp": rng.randint(3, 7), "of": {count(): rng.randint(1, 2), count(): 1}}},
        {"steps": {"of": count(), "vp": sorted(rng.sample(range(1, 20), rng.randint(1, 5)))}},
    ]
    conditions = [
        {"when": [condition() for _ in range(rng.randint(1, 2))], "otherwise": rng.choice([0, 0, 2])},
        {"most": [rng.choice(ISLAND_COUNTS)]},
        {"fewest": [rng.choice(ISLAND_COUNTS)]},
        {"island": rng.choice(islands)},
        {"min_players": 3},
        *[{}] * 3,
    ]
    return {"name": _name(rng)} | rng.choice(gains) | rng.choice(conditions)


def _serenissima(data, rng):
    numbers = data["numbers"]
    for name in ("ducats", "highest_quote", "galley_price", "fort_price", "sailor_price", "income", "ducats_a_point"):
        numbers[name] += 100 * rng.randint(0, 3)
    numbers |= {"galleys": rng.randint(1, 4), "hold": rng.randint(2, 8), "divisor": rng.randint(2, 5)}
    sizes = rng.sample(range(1, 7), rng.randint(1, 4))
    data["warehouses"] = {
        str(size): {"prices": sorted(100 * rng.randint(1, 8) for _ in range(size)), "points": 2 * size, "bonus": 300}
        for size in sizes
    }
    for zone in data["zones"].values():
        was_port = zone.pop("good", None) and zone.pop("warehouse")
        if rng.random() < (0.9 if was_port else 0.2):
            zone |= {"good": rng.choice(GOODS), "warehouse": rng.choice(sizes)}
    ports = [key for key, zone in data["zones"].items() if "good" in zone]
    data["setups"] = {
        str(seats): {"rounds": rng.randint(5, 10), "capitals": [rng.sample(ports, seats)]} for seats in (2, 3, 4)
    }
    data["materials"] = {"galley": rng.sample(GOODS, 2), "fort": rng.sample(GOODS, rng.randint(2, 3))}
