"""The value network: a few linear units over one seat's features, each gated by how far the game has come."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from app.bots.expert.model import CLOCK_FEATURES

Array = NDArray[np.floating[Any]]


class Network(NamedTuple):
    """Arrays of rows have the axes position, seat and feature."""

    # By clock feature and unit.
    gates: Array
    # By feature and unit.
    weights: Array
    # The weights of the clock features in the logarithm of the log-odds that a point of lead is worth.
    sharpness: Array

    @classmethod
    def load(cls, path: Path) -> "Network":
        with np.load(path, allow_pickle=False) as arrays:
            return cls(*(arrays[name] for name in cls._fields))

    def save(self, path: Path) -> None:
        np.savez_compressed(path, allow_pickle=False, **self._asdict())

    def openings(self, rows: Array) -> Array:
        """How far each unit's gate is open in each position, from -1 to 1."""
        return np.tanh(rows[:, :1, -CLOCK_FEATURES:] @ self.gates)

    def leads(self, rows: Array) -> Array:
        """Each seat's expected final score, less the mean of all seats."""
        scores = rows[..., 0] + (rows[..., :-CLOCK_FEATURES] @ self.weights * self.openings(rows)).sum(axis=2)
        leads: Array = scores - scores.mean(axis=1, keepdims=True)
        return leads

    def chances(self, rows: Array, leads: Array) -> Array:
        odds = leads * np.exp(rows[:, :1, -CLOCK_FEATURES:] @ self.sharpness)
        odds = np.exp(odds - odds.max(axis=1, keepdims=True))
        chances: Array = odds / odds.sum(axis=1, keepdims=True)
        return chances

    def evaluate(self, positions: Sequence[Sequence[Sequence[float]]]) -> list[tuple[list[float], list[float]]]:
        """Returns for each position the seats' leads and their chances to win."""
        rows = np.array(positions, dtype=np.float64)
        leads = self.leads(rows)
        return list(zip(leads.tolist(), self.chances(rows, leads).tolist(), strict=True))
