"""Single turns: feedback, steering, checks, questions and statements."""

import pytest

from howcome.explainer import Explainer, Move, Partner


def test_confusion_slows_the_lesson_to_one_of_the_facts_just_told(chat):
    told = chat.keep_up(until=lambda chat: len(chat.lesson.current) >= 3).lesson.current

    [(fact, move)] = chat.say("not_understood", "huh?").moves

    assert fact in told
    assert move is not Move.PROVIDE


def test_feedback_can_name_an_earlier_part(chat):
    chat.keep_up(until=lambda chat: "lines" in chat.lesson.done and not chat.question)

    chat.say("not_understood", "I don't get the bit about handing over a piece")

    assert [fact for fact, _ in chat.moves] == ["give-next-piece"]


@pytest.mark.parametrize("text", ["no idea what you mean", "I don't get the point of this"])
def test_feedback_that_names_nothing_is_about_what_was_just_told(chat, text):
    told = chat.lesson.current

    assert chat.say("not_understood", text).moves[0][0] in told


@pytest.mark.parametrize(
    ("signal", "move"), [("example", "example"), ("more", "add"), ("repeat", "repeat")]
)
def test_a_requested_move_is_made(chat, signal, move):
    told = chat.lesson.current

    fact, made = chat.say(signal).moves[0]

    assert (fact in told, made) == (True, move)


def test_back_returns_to_the_turn_before_and_loses_no_fact(chat):
    first = chat.lesson.current
    second = chat.say("understood").lesson.current

    assert chat.say("back").lesson.current == first
    assert chat.say("understood").lesson.current[0] == second[0]


@pytest.mark.parametrize("signal", ["recap", "progress", "overview", "stop"])
def test_looking_around_leaves_the_lesson_where_it_was(chat, signal):
    chat.say("understood")
    before = (chat.partner, chat.lesson)

    chat.say(signal)

    assert (chat.partner, chat.lesson) == before


def test_knowing_a_whole_section_moves_on_to_the_next(chat, quarto):
    chat.say("known", "I know this section already")

    assert all(chat.levels[fact.id] > 0.75 for fact in quarto.blocks[0].facts)
    assert chat.lesson.done == (quarto.blocks[0].id,)


def test_show_all_prints_every_fact_and_ends_the_lesson(chat, quarto):
    chat.say("show_all")

    assert all(fact.text in chat.text for fact in quarto.facts)
    assert chat.turns[-1].finished


def test_the_essentials_are_fewer_but_hold_every_essential_fact(chat, quarto):
    chat.say("essentials").keep_up()

    assert {fact.id for fact in quarto.facts if fact.essential} <= chat.levels.keys()
    assert len(chat.levels) < len(quarto.facts) / 2


def test_starting_over_forgets_the_facts(chat):
    first = set(chat.levels)

    assert set(chat.keep_up().say("start_over").levels) == first


@pytest.mark.parametrize(
    ("reply", "compares"),
    [("yes", True), ("I know tic tac toe", True), ("no", False), ("ok", False)],
)
def test_comparisons_are_for_those_who_know_the_other_game(chat, reply, compares):
    chat.say("understood", reply).keep_up()

    moves = {step.move for turn in chat.turns for step in turn.moves}
    assert (Move.COMPARE in moves) == compares


def test_a_wrong_move_casts_doubt_on_the_rule_behind_it(asked):
    chat = asked("win-on-diagonal")
    before = chat.levels["diagonals-count"]

    chat.say("answer", "D1").say("answer", "D1")

    assert "C3" in chat.text
    assert chat.levels["diagonals-count"] < before


def test_wrong_answers_make_the_explainer_trust_a_yes_less(asked):
    chat = asked("how-many-pieces")
    before = chat.partner.reliability

    assert chat.say("answer", "12").partner.reliability < before


def test_gibberish_gets_one_more_try_and_no_penalty(asked):
    chat = asked("how-many-pieces")
    before = chat.levels["sixteen-pieces"]

    assert chat.say("answer", "qwrtz").lesson.question_open
    assert not chat.say("answer", "qwrtz").lesson.question_open
    assert chat.levels["sixteen-pieces"] >= before


def test_someone_whose_word_has_not_held_is_checked_more(start, explainer):
    def checks(reliability):
        chat = start(explainer, Partner(reliability=reliability))
        return len(chat.keep_up(until=lambda chat: len(chat.lesson.done) > 3).lesson.asked)

    assert checks(0.3) > checks(0.95)


def test_a_question_is_answered_and_the_lesson_goes_on(chat):
    told = chat.lesson.current

    chat.say("question", "ok, but who starts?")

    assert (chat.moves, chat.lesson.current) == ([("who-starts", "answer")], told)
    assert chat.say("understood").moves[0] == ("board-has-squares", "provide")


@pytest.mark.parametrize("text", ["how much does it cost?", "how does a knight move in chess?"])
def test_what_the_topic_does_not_cover_is_not_answered(chat, text):
    chat.say("question", text)

    assert "not covered" in chat.text or "can't find a clear answer" in chat.text
    assert chat.turns[-1].uncovered


def test_a_restatement_is_better_feedback_than_a_yes(start, explainer):
    yes = start(explainer).say("understood", "ok")
    restated = start(explainer).say("answer", "so you play one against one")

    assert restated.partner.cooperation > yes.partner.cooperation
    assert restated.moves[0] == yes.moves[0]


@pytest.mark.parametrize(
    "text",
    [
        "Quarto takes three players",
        "Quarto is not a strategy board game",
        "so I choose my own piece",
        "I choose the piece my opponent must place and where it goes",
        "once placed, a piece moves",
        "bent or broken lines count",
        "if the board fills up with no winner, the game is a win",
    ],
)
def test_a_wrong_statement_is_never_confirmed(chat, text):
    chat.say("answer", text)

    assert not any(name.startswith("confirm") for name in chat.lesson.phrases_used)


@pytest.mark.parametrize(
    ("text", "opening"),
    [
        ("so the other person picks my piece?", "Yes"),
        ("the board is 4 by 4, right?", "Yes"),
        ("so I pick my own piece?", "No"),
        ("so who starts?", "Draw lots"),
    ],
)
def test_a_statement_put_as_a_question_gets_a_yes_or_a_no(chat, text, opening):
    assert chat.say("question", text).text.startswith(opening)


@pytest.mark.parametrize("text", ["so there are 12 pieces?", "the board has 4 squares, right?"])
def test_a_wrong_number_is_met_with_the_right_one(chat, text):
    assert "16" in chat.say("question", text).text


def test_an_unconfirmed_guess_does_not_take_its_fact_out_of_the_lesson(chat):
    turn = chat.say("answer", "so the starting player hands over the worst piece").turns[-1]

    assert turn.graded == "unsure"
    assert chat.levels.keys() == set(chat.lesson.current)


@pytest.mark.parametrize(
    ("fact", "text"),
    [
        ("The starting", "so whoever starts doesn't place anything, they just hand one over"),
        ("draw", "so if the board is full it's a tie"),
        ("The twist", "so my opponent picks my piece"),
    ],
)
def test_a_point_said_back_is_not_contradicted_and_the_lesson_goes_on(chat, quarto, fact, text):
    def is_told(chat):
        said = [quarto.fact_by_id[name].text for name in chat.lesson.current]
        return chat.lesson.awaits_feedback and any(fact in it and "lots" not in it for it in said)

    turn = chat.keep_up(until=is_told).say("answer", text).turns[-1]

    assert turn.graded in ("right", "unsure")
    assert {step.move for step in turn.moves} & {"provide", "verify"}


def test_a_point_in_other_words_is_confirmed(chat):
    assert chat.say("answer", "so nobody owns a colour").turns[-1].graded == "right"


def test_naming_a_part_while_a_question_is_open_gets_that_part_explained(asked):
    chat = asked("how-many-pieces")

    chat.say("answer", "I don't get the bit about handing over a piece")

    assert [fact for fact, _ in chat.moves] == ["give-next-piece"]


def test_denying_a_number_is_no_answer_to_a_yes_or_no_question(asked):
    assert asked("three-tall-one-short").say("answer", "not 16").lesson.question_open


def test_a_block_keeps_its_number_when_an_earlier_one_is_edited(start, load):
    notes = "## A\n- One.\n## B\n- Two.\n## C\n- Three.\n"
    chat = start(Explainer(load(notes))).say("understood")
    chat.explainer = Explainer(load(notes.replace("One", "First")))

    assert "part 2 of 3: B" in chat.open().text
    assert "Part 1/3: A" in chat.say("understood").text
    assert "Part 3/3: C" in chat.say("understood").text
