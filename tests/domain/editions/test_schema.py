"""Run this module to write the schemas again after a change to a format."""

import json
import random
import re
from pathlib import Path

import jsonschema_rs
import pytest

from app.domain.catalogue import format_of
from app.domain.editions import shapes
from app.domain.editions.export import json_schema
from app.domain.editions.problems import BadEdition
from app.domain.editions.reading import shipped_editions
from app.domain.murano.counts import ADJACENCY_COUNTS, COUNTS
from tests.fuzz import damaged_json
from tests.support.random_editions import random_edition

ROOT = Path(__file__).parents[3]
SCHEMAS = {game: ROOT / f"murano_game/schemas/{game}.json" for game in ("murano", "serenissima")}
# What the schema cannot say: which characters can be printed, and what a condition counts.
BEYOND_THE_SCHEMA = {"not_a_name", "not_a_condition", "word_unknown", "word_misspelt"}


def validator(game):
    return jsonschema_rs.validator_for(json.loads(SCHEMAS[game].read_text("utf-8")))


@pytest.mark.parametrize("game", SCHEMAS)
def test_the_schema_in_the_package_is_up_to_date(game):
    assert json.loads(SCHEMAS[game].read_text("utf-8")) == json_schema(game)


def test_the_schema_accepts_every_valid_edition():
    for file in [*shipped_editions().values(), *(random_edition(seed, game) for seed in (0, 1) for game in SCHEMAS)]:
        validator(file.game).validate(file.data)


@pytest.mark.parametrize("game", SCHEMAS)
def test_the_schema_and_the_reader_agree_on_damaged_editions(game):
    rng, schema, data, refused = random.Random(1), validator(game), random_edition(0, game).data, 0
    for _ in range(150):
        damaged = damaged_json(data, rng)
        if re.search(r"NaN|Infinity|\\ud800|\d{20}", json.dumps(damaged)):
            continue
        try:
            assert schema.is_valid(shapes.read(format_of(game).shape, damaged))
        except BadEdition as bad:
            problem, refused = bad.problems[0], refused + 1
            excused = problem.message.reason.code in BEYOND_THE_SCHEMA and {"name", "when"} & set(problem.place)
        else:
            continue
        assert excused or not schema.is_valid(damaged), problem.located
    assert refused > 50


def fixed_keys(schema):
    if isinstance(schema, dict):
        yield from schema.get("properties", ())
        for each in schema.values():
            yield from fixed_keys(each)


def test_the_manual_names_every_key_count_and_house_rule():
    manual = set(re.findall(r"`([\w-]+)", (ROOT / "docs/editions.md").read_text("utf-8")))
    words = set(COUNTS) - set(ADJACENCY_COUNTS)
    for file in shipped_editions().values():
        words |= {*fixed_keys(json_schema(file.game)), *format_of(file.game).house_rules(file).keys}
    assert words - manual == set()


if __name__ == "__main__":
    for name, path in SCHEMAS.items():
        path.write_text(json.dumps(json_schema(name), indent=1) + "\n", encoding="utf-8")
