import numpy as np
import pytest

from app.bots.expert.model import Features, time_features
from app.bots.expert.network import Network
from bench.expert_training import murano, serenissima
from bench.expert_training.card_fitting import fit_cards
from bench.expert_training.course import Episode
from bench.expert_training.fitting import fit
from bench.expert_training.generations import train


def test_fitting_finds_what_a_feature_is_worth_and_how_often_a_lead_wins():
    """Points wander at random, and each coin that a seat holds turns into three points at the end."""
    rng, episodes = np.random.default_rng(1), []
    for _ in range(400):
        points, coins = rng.normal(size=(11, 2)).cumsum(axis=0), rng.integers(0, 3, 2)
        rows = [
            [[points[step, s], coins[s], *time_features(1 - step / 10, False, 2)] for s in (0, 1)] for step in range(10)
        ]
        scores = points[-1] + 3 * coins
        episodes.append(Episode(np.array(rows), scores, 1.0 * (scores == scores.max()), np.zeros(0)))
    network = fit(murano.COURSE._replace(penalty=1), episodes)
    ((leads, chances),) = network.evaluate([Features([[0, coins, *time_features(0.5, False, 2)] for coins in (1, 0)])])
    assert leads[0] - leads[1] == pytest.approx(3, abs=0.4)
    # The ten steps that are left, five of each seat, have a deviation of 3.2 points.
    assert chances[0] == pytest.approx(0.83, abs=0.06)


def test_fitting_finds_what_a_card_will_score_where_no_straight_line_does():
    """Each card is thought to score 5. It scores 9 with a supply of two or three, and otherwise 1."""
    supply = np.random.default_rng(1).integers(0, 6, 600)
    examples = np.array([[9 if each in (2, 3) else 1, 1, 5, 0, each] for each in supply], dtype=np.float32)
    network = Network(*[np.zeros(0)] * 3, *fit_cards(examples))
    cards = np.array([[1, 5, 0, 0], [1, 5, 0, 2], [1, 5, 0, 5], [0, 0, 0, 0]])
    assert network.card_corrections(cards) == pytest.approx([-4, 4, -4, 0], abs=1.5)


@pytest.mark.slow
@pytest.mark.parametrize(
    "course", [murano.COURSE, murano.CUSTOM_COURSE, serenissima.COURSE], ids=lambda course: course.name
)
def test_training_that_is_stopped_and_resumed_learns_the_same(tmp_path, course):
    whole = train(course, tmp_path / "whole", generations=4, games=1, seed=1, jobs=1)
    train(course, tmp_path / "parts", generations=3, games=1, seed=1, jobs=1)
    played = []

    def play(learner, seed, number):
        played.append(number)
        return course.play(learner, seed, number)

    resumed = train(course._replace(play=play), tmp_path / "parts", generations=4, games=1, seed=1, jobs=1)
    assert played == [3]
    assert resumed.style == whole.style
    assert np.array_equal(resumed.network.weights, whole.network.weights)
