"""Fits the network: its leads to final margins by least-squares TD(lambda), and then its sharpness to who won."""

import numpy as np

from app.bots.expert.model import CLOCK_FEATURES
from app.bots.expert.network import Array, Network
from bench.expert_training.course import Course, Episode

# The rows are the clock features. The first gate is always open, and the others open early in the game, until shortly
# before its end, and with more seats. They are fixed, so that the weights have a closed form and need few games.
_GATES = np.array([[9, -2.6, -2, 0], [0, 4, 8, 0], [0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0.5]])
# The floor on a feature's spread keeps one that is rarely set from being trusted too much.
_MIN_SPREAD = 0.3


def fit(course: Course, episodes: list[Episode]) -> Network:
    sample = np.concatenate([each.rows[::4, :, :-CLOCK_FEATURES].reshape(-1) for each in episodes])
    spread = sample.reshape(-1, episodes[0].rows.shape[2] - CLOCK_FEATURES).std(axis=0, dtype=np.float64)
    spread = np.maximum(spread, _MIN_SPREAD)
    network = Network(_GATES, np.zeros((len(spread), _GATES.shape[1])), np.array([-1.5] + [0] * (CLOCK_FEATURES - 1)))
    # The penalty pulls each weight to 0, and so the network to the estimate of the rules of thumb.
    matrix = np.diag(np.repeat(course.penalty * spread**2, _GATES.shape[1]))
    vector = np.zeros(len(matrix))
    for episode in episodes:
        inputs, rewards = _steps(network, episode)
        changes = inputs - np.concatenate([inputs[1:], np.zeros_like(inputs[:1])])
        traces = inputs * np.float32(1 - course.trace_decay)
        for step in range(1, len(traces) if course.trace_decay else 0):
            traces[step] += course.trace_decay * traces[step - 1]
        traces = traces.reshape(-1, len(matrix))
        matrix += traces.T @ changes.reshape(traces.shape)
        vector += traces.T @ rewards.reshape(-1)
    weights = np.linalg.solve(matrix, vector).reshape(network.weights.shape)
    return _with_sharpness(network._replace(weights=weights), episodes)


def _steps(network: Network, episode: Episode) -> tuple[Array, Array]:
    """By position and seat: what each weight is multiplied by, and the next change in the roughly estimated lead."""
    rows = episode.rows[..., :-CLOCK_FEATURES]
    rows = (rows - rows.mean(axis=1, keepdims=True)).astype(np.float32)
    inputs = rows[..., None] * network.openings(episode.rows)[:, :, None].astype(np.float32)
    rough = np.concatenate([rows[..., 0], [episode.scores - episode.scores.mean()]])
    return inputs.reshape(*rows.shape[:2], -1), np.diff(rough, axis=0)


def _with_sharpness(network: Network, episodes: list[Episode]) -> Network:
    """Maximises the likelihood of the winners, by Fisher scoring."""
    games = [(each, network.leads(each.rows)) for each in episodes]
    for _ in range(8):
        gradient, information = np.zeros(CLOCK_FEATURES), np.eye(CLOCK_FEATURES)
        for episode, leads in games:
            clock, chances = episode.rows[:, 0, -CLOCK_FEATURES:], network.chances(episode.rows, leads)
            odds = leads * np.exp(clock @ network.sharpness)[:, None]
            odds -= (chances * odds).sum(axis=1, keepdims=True)
            gradient += odds @ episode.wins @ clock
            information += clock.T @ (clock * (chances * odds * odds).sum(axis=1, keepdims=True))
        step = np.linalg.solve(information, gradient)
        network = network._replace(sharpness=network.sharpness + step / max(1, np.abs(step).max()))
    return network
