"""Whether a sentence can be understood away from its place."""

import pytest

from howcome.explainer.key_points.references import points_back, points_elsewhere


@pytest.mark.parametrize(
    "sentence",
    [
        "In this case the lid stays on.",
        "If its walls are thin, the box cools quickly.",
        "The result is a list of frames.",
        "In addition, they fan the entrance.",
        "The simplest such tool is a chisel.",
    ],
)
def test_a_sentence_about_something_unnamed_points_back(sentence):
    assert points_back(sentence)


@pytest.mark.parametrize(
    "sentence",
    [
        "It is your duty to close the gate.",
        "When someone is stung, they should move away.",
        "Workers shiver to make heat; this is called thermogenesis.",
        "The greenhouse effect is the warming of air under glass.",
        "Tools such as chisels open a hive.",
        "The keyword `this` names the current object.",
    ],
)
def test_a_sentence_that_names_its_own_subject_does_not(sentence):
    assert not points_back(sentence)


def test_a_place_in_the_text_is_told_from_a_comparison():
    assert points_elsewhere("Follow the steps above.")
    assert not points_elsewhere("Bees cluster below 10 degrees.")
