"""Which questions a test that counts may ask."""

import pytest

from howcome.explainer.questions.graded_tests import Syllabus, gradable
from howcome.explainer.questions.grading import Judgement, grade
from howcome.explainer.questions.second_questions import may_be_right, with_own_options
from howcome.explainer.questions.writing.proposals import say
from howcome.explainer.topic import Block, Fact, Question, Topic


def topic_of(text, *asked):
    questions = (Question(f"gap-f-{n}", "f", *pair) for n, pair in enumerate(asked))
    return Topic("t", "T", (Block("b", "B", (Fact("f", text),)),), questions=tuple(questions))


@pytest.mark.parametrize(("others", "is_asked"), [(4, True), (5, False)])
def test_free_recall_is_left_out_if_five_other_questions_exist(others, is_asked):
    recall = say("section", title="Doors"), "Doors are locked."
    long = [(f"Why {n}?", "because the last one out has to lock up") for n in range(others)]

    prompts = [question.prompt for question in gradable(topic_of("Lock up.", recall, *long))]

    assert (recall[0] in prompts) is is_asked


def test_a_gap_beside_a_changed_figure_is_no_change():
    def edition(desks):
        text = f"We have 3 rooms and {desks} desks."
        rooms = f"We have ____ rooms and {desks} desks.", "3"
        return Syllabus(topic_of(text, rooms, ("We have 3 rooms and ____ desks.", str(desks))))

    changed = edition(9).changed_questions(edition(8).fingerprints)

    assert [question.answer for question in changed] == ["9"]


@pytest.mark.parametrize(
    ("key", "text", "is_right"),
    [
        ("Friday", "the friday after", True),
        ("Friday", "the following friday", True),
        ("Friday", "the day before friday", False),
        ("Friday", "the day after friday", False),
        ("Friday", "good friday", False),
        ("Companies Act", "company act 2006", True),
        ("Windows", "windows 2000", False),
        ("a full week", "the whole week off", True),
    ],
)
def test_harmless_words_around_the_key_leave_it_right(key, text, is_right):
    verdict = grade(Question("q", "f", "Which is it?", key), text)

    assert (verdict is Judgement.RIGHT) is is_right


def test_a_day_is_offered_among_other_days():
    choice = with_own_options(Question("q", "f", "When?", "Friday"))

    assert len(choice.distractors) == 3
    assert all(day.endswith("day") and day != "Friday" for day in choice.distractors)


@pytest.mark.parametrize(
    ("text", "is_related"), [("ahead of time", True), ("asdf uiop", False), ("bananas", False)]
)
def test_only_a_reply_near_the_answer_may_be_right(embed, text, is_related):
    assert may_be_right(Question("q", "f", "When?", "in advance"), text, embed) is is_related
