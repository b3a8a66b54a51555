"""Whole lessons."""

import re
from collections import Counter
from dataclasses import replace
from datetime import timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from howcome.explainer import Block, Explainer, Fact, Move, Partner, Signal, Topic

LOST = ("not_understood", "I don't understand")


def moves_of(chat):
    return [step for turn in chat.turns for step in turn.moves]


def test_someone_who_keeps_up_finishes_within_35_turns(chat, quarto):
    chat.keep_up()

    assert len(chat.turns) <= 35
    assert [turn.finished for turn in chat.turns].count(True) == 1
    assert chat.partner.topics["quarto"].grounded == len(quarto.facts)
    provided = [step.fact for step in moves_of(chat) if step.move is Move.PROVIDE]
    assert sorted(provided) == sorted(fact.id for fact in quarto.facts)


def test_the_lesson_ends_with_positions_to_play(chat):
    chat.keep_up()

    assert all(turn.utterances[-1].picture for turn in chat.turns[-4:-1])


def test_someone_always_lost_is_offered_another_way_and_gets_an_honest_end(chat, quarto):
    chat.insist(*LOST)

    offered = [{reply.signal for reply in turn.replies} for turn in chat.turns[:15]]
    assert any({Signal.OVERVIEW, Signal.ESSENTIALS, Signal.STOP} <= turn for turn in offered)
    assert len(chat.turns) <= 4 * len(quarto.facts)
    assert chat.partner.topics["quarto"].grounded == 0
    assert len(chat.lesson.parked) > 0.9 * len(quarto.facts)
    assert f"{len(chat.lesson.parked)} points aside" in chat.text


@pytest.mark.parametrize("reply", [LOST, ("understood", "ok"), ("none", ""), ("unsure", "hm")])
def test_no_sentence_is_said_more_than_twice_unasked(chat, reply):
    chat.insist(*reply)

    text = "\n".join(utterance.text for turn in chat.turns for utterance in turn.utterances)
    sentences = Counter(re.split(r"(?<=[.?!])\s+|\n", text))
    assert max(count for said, count in sentences.items() if "the answer" not in said) <= 2


def test_a_claim_that_was_never_checked_is_called_so(chat):
    assert "haven't checked" in chat.insist("understood", "ok").text


@pytest.mark.parametrize("profile", ["adaptive", "paper"])
def test_a_block_comes_after_the_blocks_it_depends_on(start, quarto, profile):
    done = start(Explainer(quarto, profile=profile)).keep_up().lesson.done

    for block in quarto.blocks:
        assert all(done.index(earlier) < done.index(block.id) for earlier in block.after)


def test_a_novice_gets_the_easier_block_first_and_an_expert_the_authors_order(start, explainer):
    def second_block(expertise):
        chat = start(explainer, Partner(expertise=expertise))
        return chat.keep_up(until=lambda chat: len(chat.lesson.done) > 1).lesson.done[1]

    assert (second_block(0.1), second_block(0.95)) == ("board", "pieces")


def test_prerequisites_overrule_the_authors_order(start):
    first = Block("first", "First", (Fact("c", "C.", requires=("b",)),))
    second = Block("second", "Second", (Fact("b", "B.", requires=("a",)), Fact("a", "A.")))
    chat = start(Explainer(Topic("t", "T", (first, second)))).keep_up()

    assert list(dict.fromkeys(step.fact for step in moves_of(chat))) == ["a", "b", "c"]


def test_every_kind_of_move_is_chosen_for_someone(start, explainer):
    expert = start(explainer, Partner(expertise=0.95, familiar={"tic-tac-toe": True}))
    expert.say(*LOST).keep_up()
    novice = start(explainer).insist(*LOST)

    chosen = {step.move for step in moves_of(expert) + moves_of(novice)}
    assert chosen == set(Move) - {Move.ANSWER}


def test_plain_notes_get_only_the_moves_that_exist(start, notes):
    chat = start(Explainer(notes)).insist(*LOST)

    assert {step.move for step in moves_of(chat)} == {Move.PROVIDE, Move.REPEAT}
    assert "Warm the pot." in chat.text


def test_a_fact_brought_up_ahead_of_its_block_is_parked_only_once(chat):
    chat.say("just_tell").say("not_understood", "I don't get the bit about blocking a threat")
    ahead = chat.lesson.current[0]

    chat.insist(*LOST)

    assert chat.lesson.parked.count(ahead) == 1


def test_coming_back_restates_the_same_place(chat):
    before = chat.say("understood").lesson

    chat.open()

    assert [fact for fact, _ in chat.moves] == list(before.current)
    assert replace(chat.lesson, phrases_used={}) == replace(before, phrases_used={})


def test_after_a_long_absence_confidence_has_faded_and_a_recap_is_offered(chat):
    chat.keep_up(until=lambda chat: len(chat.lesson.done) == 2)
    chat.now += timedelta(days=60)

    chat.open()

    assert chat.partner.topics["quarto"].grounded == 0
    assert chat.turns[-1].replies[0].signal is Signal.RECAP
    assert "The idea" in chat.say("understood", "yes please").text


def test_a_finished_lesson_takes_up_what_was_skipped(chat):
    skipped = chat.lesson.current
    chat.say("skip").keep_up()
    for fact in skipped:
        assert fact in chat.lesson.skipped

    chat.open()

    assert {fact for fact, _ in chat.moves} == set(skipped)
    assert chat.keep_up().turns[-1].finished


def test_a_lesson_survives_the_loss_of_the_facts_under_discussion(start, notes):
    chat = start(Explainer(notes))
    chat.explainer = Explainer(replace(notes, blocks=notes.blocks[1:]))

    chat.say(*LOST).keep_up()

    assert chat.levels.keys() == {"leaves", "wait"}


TEXTS = [
    *("", "ok", "no", "b", "16", "{0}", "who starts?", "the bit about a threat", "this section"),
    *("go to part 2", "back to chapter 1", "3 questions", "in 9 days"),
]


@settings(derandomize=True, deadline=None, max_examples=120)
@given(data=st.data())
def test_any_signals_get_a_reply_and_the_lesson_still_ends(start, quarto, notes, chapter, data):
    topic = data.draw(
        st.sampled_from(
            [
                notes,
                chapter,
                replace(
                    quarto, blocks=quarto.blocks[:2], questions=quarto.questions[:6], exercises=()
                ),
            ]
        )
    )
    chat = start(Explainer(topic, profile=data.draw(st.sampled_from(["adaptive", "paper"]))))
    messages = st.tuples(st.sampled_from([*Signal, "open", "later"]), st.sampled_from(TEXTS))

    for signal, text in data.draw(st.lists(messages, min_size=10, max_size=40)):
        chat.now += timedelta(days=30 * (signal == "later"))
        chat.open() if signal in ("open", "later") else chat.say(signal, text)
        assert chat.text
        assert chat.turns[-1].replies
        assert all(0 <= level <= 1 for level in chat.levels.values())

    chat.keep_up(until=lambda chat: chat.lesson.finished or len(chat.turns) > 160)
    assert chat.lesson.finished


def test_a_fact_that_many_others_rest_on_is_worth_a_longer_example(start):
    def gets_example(words, dependants):
        text = "Measure the leaves with a level spoon before you warm the pot."
        base = Fact("base", text, complexity=2, examples=("word " * words,))
        later = (
            Fact(f"f{number}", f"Step {number}.", requires=("base",)[: number < dependants])
            for number in range(6)
        )
        topic = Topic("tea", "Tea", (Block("brew", "Brewing", (base, *later)),))
        return ("base", Move.EXAMPLE) in start(Explainer(topic), Partner(attentiveness=0.1)).moves

    lone, founding = (sum(gets_example(words, each) for words in range(1, 40)) for each in (0, 6))

    assert 0 < lone < founding < 39


def test_a_new_fact_is_not_reworded_in_the_same_breath(chat):
    for turn in chat.insist("none", "").turns:
        new = {step.fact for step in turn.moves if step.move is Move.PROVIDE}
        assert not any(step.fact in new for step in turn.moves if step.move is Move.REPEAT)
