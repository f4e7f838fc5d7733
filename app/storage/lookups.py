"""A condition that makes Postgres use an index for a few thousand keys."""

from typing import Any

from sqlalchemy import Boolean, ColumnElement, Select
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement


class _Among(FunctionElement[bool]):
    type = Boolean()
    inherit_cache = True


def among(column: ColumnElement[str], keys: Select[Any]) -> ColumnElement[bool]:
    """Means `column IN (keys)`. The column must be indexed.

    Postgres prices each look-up as a read from disk, so for `IN` it scans a whole table that is in memory anyway.
    It does not know an array's length, and looks up each of its elements.
    """
    return _Among(column, keys.correlate(None).scalar_subquery()).as_comparison(1, 2)


@compiles(_Among)
def _in_subquery(element: _Among, compiler: SQLCompiler, **options: Any) -> str:
    column, keys = (compiler.process(each, **options) for each in element.clauses)
    return f"({column} IN {keys})"


@compiles(_Among, "postgresql")
def _in_array(element: _Among, compiler: SQLCompiler, **options: Any) -> str:
    column, keys = (compiler.process(each, **options) for each in element.clauses)
    return f"({column} = ANY (ARRAY {keys}))"
