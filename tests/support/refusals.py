"""Expecting a refusal by its stable code."""

from contextlib import contextmanager

import pytest

from app.domain.errors import Refusal


@contextmanager
def refused(code, kind=Refusal):
    with pytest.raises(kind) as caught:
        yield caught
    assert caught.value.reason.code == code, f"expected {code}, but: {caught.value}"
    # Wording it fails if a fact is missing.
    assert str(caught.value)
