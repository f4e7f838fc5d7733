"""The value network: a few linear units over one seat's features, each gated by how far the game has come.

In a game with scoring cards, a hidden layer first estimates each card's final points. Every card of every game is an
example for that layer, so it learns from far fewer games than one that is fitted to the games' results.
"""

import struct
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from app.bots.expert.model import TIME_FEATURES, Features

Array = NDArray[np.floating[Any]]
# A card that will score less than this is worth replacing.
_WEAK_CARD = 10


class Network(NamedTuple):
    """Arrays of rows have the axes position, seat and feature."""

    # By time feature and unit.
    gates: Array
    # By feature and unit.
    weights: Array
    # The weights of the time features in the logarithm of the log-odds that a point of lead is worth.
    sharpness: Array
    # By card feature and hidden unit, and by hidden unit. They are empty in a game without cards.
    card_inputs: Array = np.zeros((0, 0))
    card_outputs: Array = np.zeros(0)

    @classmethod
    def load(cls, path: Path) -> "Network":
        with np.load(path, allow_pickle=False) as arrays:
            return cls(**arrays)

    def save(self, path: Path) -> None:
        np.savez_compressed(
            path, allow_pickle=False, **{name: each for name, each in self._asdict().items() if each.size}
        )

    def card_corrections(self, cards: Array) -> Array:
        """What each card is expected to score beyond its rough estimate. The last axis is the card's features."""
        hidden = np.maximum(cards.reshape(-1, cards.shape[-1]) @ self.card_inputs, 0)
        corrections: Array = (hidden @ self.card_outputs).reshape(cards.shape[:-1])
        return corrections

    def with_cards(self, rows: Array, cards: Array) -> Array:
        """Corrects the rough estimate that starts each row, and adds features that sum up the seat's cards."""
        cards = cards.reshape(*rows.shape[:2], -1, len(self.card_inputs))
        corrections = self.card_corrections(cards)
        points = cards[..., 1] + corrections
        to_come, correction = points - cards[..., 2], corrections.sum(axis=2, keepdims=True)
        sums = np.stack([to_come, np.abs(to_come), np.minimum(points, _WEAK_CARD)], axis=2).sum(axis=3)
        return np.concatenate([rows[..., :1] + correction, correction, sums, rows[..., 1:]], axis=2)

    def gate_values(self, rows: Array) -> Array:
        """The factor on each unit in each position, from -1 to 1."""
        return np.tanh(rows[:, :1, -TIME_FEATURES:] @ self.gates)

    def leads(self, rows: Array) -> Array:
        """Each seat's expected final score, less the mean of all seats."""
        scores = rows[..., 0] + (rows[..., :-TIME_FEATURES] @ self.weights * self.gate_values(rows)).sum(axis=2)
        leads: Array = scores - scores.mean(axis=1, keepdims=True)
        return leads

    def chances(self, rows: Array, leads: Array) -> Array:
        odds = leads * np.exp(rows[:, :1, -TIME_FEATURES:] @ self.sharpness)
        odds = np.exp(odds - odds.max(axis=1, keepdims=True))
        chances: Array = odds / odds.sum(axis=1, keepdims=True)
        return chances

    def evaluate(self, positions: Sequence[Features]) -> list[tuple[list[float], list[float]]]:
        """Returns for each position the seats' leads and their chances to win."""
        rows = _packed([each.rows for each in positions])
        if self.card_outputs.size:
            rows = self.with_cards(rows, _packed([each.cards for each in positions]))
        leads = self.leads(rows)
        return list(zip(leads.tolist(), self.chances(rows, leads).tolist(), strict=True))


def _packed(positions: Sequence[Sequence[Sequence[float]]]) -> Array:
    """`struct` converts mixed numbers several times as quickly as `np.array` does."""
    pack = struct.Struct(f"{len(positions[0][0])}d").pack
    numbers = np.frombuffer(b"".join([pack(*row) for rows in positions for row in rows]))
    return numbers.reshape(len(positions), len(positions[0]), -1)
