"""Fits the network: its cards to their points, its leads by least-squares TD(lambda), and its sharpness to who won."""

import numpy as np

from app.bots.expert.model import TIME_FEATURES
from app.bots.expert.network import Array, Network
from bench.expert_training.card_fitting import fit_cards
from bench.expert_training.course import Course, Episode

# The floor on a feature's spread keeps one that is rarely set from being trusted too much.
_MIN_SPREAD = 0.3


def fit(course: Course, episodes: list[Episode]) -> Network:
    network = Network(course.gates, np.zeros(0), np.array([-1.5] + [0] * (TIME_FEATURES - 1)))
    if examples := [each.card_examples for each in episodes if each.card_examples.size]:
        inputs, outputs = fit_cards(np.concatenate(examples))
        network = network._replace(card_inputs=inputs, card_outputs=outputs)
        episodes = [each._replace(rows=network.with_cards(each.rows, each.cards)) for each in episodes]
    return _with_sharpness(_with_weights(network, course, episodes), episodes)


def _with_weights(network: Network, course: Course, episodes: list[Episode]) -> Network:
    sample = np.concatenate([each.rows[::4, :, :-TIME_FEATURES].reshape(-1) for each in episodes])
    spread = sample.reshape(-1, episodes[0].rows.shape[2] - TIME_FEATURES).std(axis=0, dtype=np.float64)
    spread = np.maximum(spread, _MIN_SPREAD)
    # The penalty pulls each weight to 0, and so the network to the estimate of the rules of thumb.
    matrix = np.diag(np.repeat(course.penalty * spread**2, course.gates.shape[1]))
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
    return network._replace(weights=np.linalg.solve(matrix, vector).reshape(len(spread), -1))


def _steps(network: Network, episode: Episode) -> tuple[Array, Array]:
    """By position and seat: what each weight is multiplied by, and the next change in the roughly estimated lead."""
    rows = episode.rows[..., :-TIME_FEATURES]
    rows = (rows - rows.mean(axis=1, keepdims=True)).astype(np.float32)
    inputs = rows[..., None] * network.gate_values(episode.rows)[:, :, None].astype(np.float32)
    rough = np.concatenate([rows[..., 0], [episode.scores - episode.scores.mean()]])
    rewards = np.diff(rough, axis=0)
    if episode.regrets.size:
        # The network should value the best play, and not the trials of training.
        rewards += episode.regrets - episode.regrets.mean(axis=1, keepdims=True)
    return inputs.reshape(*rows.shape[:2], -1), rewards


def _with_sharpness(network: Network, episodes: list[Episode]) -> Network:
    """Maximises the likelihood of the winners, by Fisher scoring."""
    games = [(each, network.leads(each.rows)) for each in episodes]
    for _ in range(8):
        gradient, information = np.zeros(TIME_FEATURES), np.eye(TIME_FEATURES)
        for episode, leads in games:
            time, chances = episode.rows[:, 0, -TIME_FEATURES:], network.chances(episode.rows, leads)
            odds = leads * np.exp(time @ network.sharpness)[:, None]
            odds -= (chances * odds).sum(axis=1, keepdims=True)
            gradient += odds @ episode.wins @ time
            information += time.T @ (time * (chances * odds * odds).sum(axis=1, keepdims=True))
        step = np.linalg.solve(information, gradient)
        network = network._replace(sharpness=network.sharpness + step / max(1, np.abs(step).max()))
    return network
