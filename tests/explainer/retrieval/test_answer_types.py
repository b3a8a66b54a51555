import pytest

from howcome.explainer.language.questions import AnswerType, answer_type


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("how many coats does it take", AnswerType.FACTOID),
        ("the kiln was built in what year?", AnswerType.FACTOID),
        ("can I see which pots are dry", AnswerType.YES_OR_NO),
        ("the glaze goes on first?", AnswerType.YES_OR_NO),
        ("how do I load the kiln", AnswerType.MANNER),
        ("how to mix a glaze", AnswerType.MANNER),
        ("how come it cracks", AnswerType.REASON),
    ],
)
def test_a_questions_form_tells_what_would_answer_it(question, expected):
    assert answer_type(question) is expected
