import pytest

from howcome.explainer.questions.grading import Judgement, grade, options
from howcome.explainer.simulation.conversation import answer

RIGHT = {
    "how-many-pieces": [
        "16",
        "Sixteen!",
        "sixten",
        "I think there are 16",
        "16, not 12",
        "not sure, 16?",
    ],
    "how-many-squares": ["4x4", "four by four", "16 squares in a 4 by 4 grid", "16 (4x4)"],
    "who-chooses": [
        "my oponent",
        "the other player picks it for me",
        "not me, my opponent",
        "the opponent does",
    ],
    "who-gets-line": ["me", "I do", "I win because I placed the fourth"],
    "move-later": ["no", "Nope.", "you can't", "it stays where it is", "of course not"],
    "diagonal-wins": ["yes", "it is", "yep, that's a win", "I think so", "yes, why not"],
    "identical-pieces": ["they're all different", "no they aren't"],
    "full-board": ["it's a tie", "no one wins", "draw"],
    "unsafe-piece": ["a square one", "sqaure", "not a round one"],
    "after-placing": ["hand one to my opponent", "I pick a piece for them"],
    "first-turn": ["give a piece"],
    "win-in-row": [
        "row 2 is all hollow so C2",
        "c2",
        "C 2",
        "2c",
        "row 2, column C",
        "put it on C2",
    ],
    "safe-to-give": ["the short dark square one", "short, dark, square, solid"],
    "traits-needed": ["just one", "1", "at least one of the four"],
}
WRONG = {
    "how-many-pieces": ["15", "sixty", "not 16", "it isn't sixteen", "160", "six", "-16"],
    "who-chooses": ["me", "I choose it for my opponent", "not my opponent"],
    "who-gets-line": ["my opponent", "not me", "I think my opponent"],
    "move-later": ["yes", "sure you can"],
    "diagonal-wins": ["no", "that's not a win", "I don't think so"],
    "full-board": ["it's not a draw"],
    "unsafe-piece": ["round", "not square"],
    "first-turn": ["place a piece and then give one"],
    "win-in-row": ["c3", "B2", "not c2"],
    "safe-to-give": ["tall dark square solid", "the tall one"],
    "traits-needed": ["four", "all of them"],
}


def cases(table):
    return [(name, text) for name, texts in table.items() for text in texts]


@pytest.fixture
def verdict(quarto, embed):
    return lambda name, text: grade(quarto.question_by_id[f"ask-{name}"], text, embed)


@pytest.mark.parametrize(("name", "text"), cases(RIGHT))
def test_wording_and_typos_are_forgiven(verdict, name, text):
    assert verdict(name, text) is Judgement.RIGHT


@pytest.mark.parametrize(("name", "text"), cases(WRONG))
def test_a_negation_or_another_answer_is_wrong(verdict, name, text):
    assert verdict(name, text) is Judgement.WRONG


@pytest.mark.parametrize("text", ["I don't know", "no idea", "I don't understand", "dunno"])
@pytest.mark.parametrize("name", ["move-later", "who-gets-line", "how-many-pieces"])
def test_not_knowing_is_no_answer(verdict, name, text):
    assert verdict(name, text) is Judgement.DOES_NOT_KNOW


@pytest.mark.parametrize("text", ["ok", "got it", "I see", "I understand", ""])
@pytest.mark.parametrize("name", ["diagonal-wins", "who-gets-line", "first-turn"])
def test_a_nod_is_no_attempt(verdict, name, text):
    assert verdict(name, text) is Judgement.NO_ATTEMPT


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("how-many-pieces", "xkcd qq"),
        ("how-many-pieces", "12 or 16"),
        ("unsafe-piece", "round or square"),
        ("who-gets-line", "I like turtles"),
        ("move-later", "I am not a robot"),
    ],
)
def test_gibberish_and_hedging_are_unclear(verdict, name, text):
    assert verdict(name, text) is Judgement.UNCLEAR


@pytest.mark.parametrize("form", ["{letter}", "{letter})", "option {letter}", "{number}"])
def test_an_option_can_be_named_by_its_place(quarto, form):
    question = quarto.question_by_id["ask-safe-to-give"]

    for number, (letter, option) in enumerate(zip("abc", options(question), strict=True), 1):
        verdict = grade(question, form.format(letter=letter, number=number))
        assert verdict is (Judgement.RIGHT if option == question.answer else Judgement.WRONG)


def test_every_question_of_quarto_tells_its_own_answers_apart(quarto):
    for question in quarto.question_by_id.values():
        for text in (question.answer, *question.also_right):
            assert grade(question, text) is Judgement.RIGHT, (question.id, text)
        for text in (*question.distractors, *question.also_wrong):
            assert grade(question, text) is Judgement.WRONG, (question.id, text)
        assert grade(question, answer(question, right=False).text) is not Judgement.RIGHT
