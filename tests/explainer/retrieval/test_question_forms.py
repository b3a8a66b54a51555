import pytest

from howcome.explainer.language.questions import AnswerType, answer_type, asks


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


@pytest.mark.parametrize("text", ["the glaze goes where", "ok but is it dry", "dry?"])
def test_a_question_needs_no_mark_or_no_word_order(text):
    assert asks(text)


@pytest.mark.parametrize("text", ["when the kiln is cold", "i don't see why", "do it again"])
def test_a_wh_word_or_an_auxiliary_alone_makes_no_question(text):
    assert not asks(text)
