"""The fields of posted forms."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

from fastapi import Depends, Form, Request

FormText = Annotated[str, Form()]

UNCHANGED_FIELD = "unchanged"

_Choice = TypeVar("_Choice", bound=str)


@dataclass(frozen=True)
class UnchangedFields:
    """The fields of a settings form that its user left alone, as listed by unsent_input.js.

    They keep their stored values, so that a page left open does not undo what another device has saved since.
    """

    # A field's name, or `name=value` for one of several checkboxes.
    names: frozenset[str]

    def of(self, stored: Mapping[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in stored.items() if name in self.names}

    def ticks(self, name: str, sent: Iterable[_Choice], stored: Iterable[_Choice]) -> list[_Choice]:
        """The boxes to tick: those sent among the changed, and those stored among the others."""
        changed = [each for each in sent if f"{name}={each}" not in self.names]
        return changed + [each for each in stored if f"{name}={each}" in self.names]


async def _unchanged_fields(request: Request) -> UnchangedFields:
    return UnchangedFields(frozenset(str((await request.form()).get(UNCHANGED_FIELD, "")).split()))


Unchanged = Annotated[UnchangedFields, Depends(_unchanged_fields)]
