"""A pybabel extraction method for messages in data files. babel.cfg names it."""

import tomllib
from collections.abc import Iterator, Mapping
from typing import BinaryIO


def extract_names(
    file: BinaryIO, keywords: object, comment_tags: object, options: Mapping[str, str]
) -> Iterator[tuple[int, None, str, list[str]]]:
    """Yields the `name` of each entry in the TOML tables that the option `tables` lists."""
    data = tomllib.load(file)
    for table in options["tables"].split():
        for entry in data[table].values():
            # tomllib gives no line numbers.
            yield 0, None, entry["name"], []
