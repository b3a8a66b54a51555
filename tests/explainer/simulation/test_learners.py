import numpy as np
import pytest

from drivers.traced_learner import TracedLearner
from howcome.explainer import Explainer, Partner
from howcome.explainer.simulation.conversation import converse
from howcome.explainer.simulation.learners import InsightLearner, Kind


@pytest.mark.parametrize("family", [InsightLearner, TracedLearner])
def test_a_slower_learner_gets_a_longer_lesson_and_both_learn(quarto, family):
    def teach(aptitude):
        rng = np.random.default_rng(0)
        learner = family(quarto, Kind("test", aptitude, prior=0), rng)
        assert learner.knowledge() == 0
        words = sum(map(learner.hear, converse(Explainer(quarto), Partner(), learner.react, rng)))
        assert learner.knowledge() > 0.4
        return words

    assert teach(aptitude=0.7) > teach(aptitude=2)
