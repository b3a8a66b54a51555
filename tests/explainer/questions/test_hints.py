import pytest

from howcome.explainer import Question
from howcome.explainer.questions.answers.replies import yes_or_no
from howcome.explainer.questions.hints import clue


@pytest.mark.parametrize(
    ("answer", "tried", "expected"),
    [
        ("2,650", "2500?", "It's higher."),
        ("2,650", "3k", "It's lower."),
        ("1.5 million", "900,000", "It's higher."),
        ("18 months", "2 years", "from 10 to 20"),
    ],
)
def test_a_clue_compares_numbers_by_their_values(answer, tried, expected):
    assert expected in clue(Question("q", "f", "How much?", answer), 0, tried)


def test_a_short_answer_with_any_auxiliary_is_a_yes_or_a_no():
    question = Question("q", "f", "Will the company cover a deposit?", "no")

    assert [yes_or_no(question, text) for text in ("they won't", "they will")] == [False, True]
