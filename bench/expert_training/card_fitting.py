"""Fits the hidden layer that estimates a card's final points, by least squares with AdamW."""

import numpy as np

from app.bots.expert.network import Array

_HIDDEN_UNITS = 48
_STEPS, _BATCH = 4000, 256
_LEARNING_RATE, _WEIGHT_DECAY = 0.01, 0.3
_MIN_SPREAD = 0.3


def fit_cards(examples: Array) -> tuple[Array, Array]:
    """Returns the weights into the hidden units and out of them."""
    features, corrections = examples[:, 1:], examples[:, 0] - examples[:, 2]
    # The first feature is always 1. It serves as the bias, and takes up the means of the others.
    scaling = np.diag(1 / np.maximum(features.std(axis=0), _MIN_SPREAD))
    scaling[0] = -features.mean(axis=0) * np.diag(scaling)
    scaling[0, 0] = 1
    features, rng = features @ scaling, np.random.default_rng(1)
    layers = [
        rng.normal(0, 0.1, shape).astype(np.float32) for shape in ((len(scaling), _HIDDEN_UNITS), (_HIDDEN_UNITS,))
    ]
    means, squares = ([np.zeros_like(layer) for layer in layers] for _ in range(2))
    for step in range(_STEPS):
        batch = rng.integers(len(features), size=_BATCH)
        inputs = features[batch]
        hidden = np.maximum(inputs @ layers[0], 0)
        errors = (hidden @ layers[1] - corrections[batch]) / _BATCH
        gradients = inputs.T @ (errors[:, None] * layers[1] * (hidden > 0)), hidden.T @ errors
        for layer, gradient, mean, square in zip(layers, gradients, means, squares, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            layer -= _LEARNING_RATE * (1 - step / _STEPS) * (mean / (np.sqrt(square) + 1e-6) + _WEIGHT_DECAY * layer)
    return scaling @ layers[0], layers[1]
