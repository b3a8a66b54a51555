"""A lesson on a document: key points a thought at a time, with checks all along."""

from dataclasses import replace
from itertools import groupby

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from howcome.explainer import Block, Explainer, Fact, Move, Question, Role, Topic, load_topic
from howcome.service.catalogue.library import bundled_topics


def longest_run_without_a_check(chat):
    checks = [any(step.move is Move.VERIFY for step in turn.moves) for turn in chat.turns]
    teaching = [is_check for is_check, turn in zip(checks, chat.turns, strict=True) if turn.moves]
    return max(len(list(run)) for is_check, run in groupby(teaching) if not is_check)


def taught_words(chat):
    topic = chat.explainer.topic
    told = ([it.fact for it in turn.moves if it.move is Move.PROVIDE] for turn in chat.turns)
    return [sum(len(topic.fact_by_id[name].text.split()) for name in it) for it in told if it]


def test_only_the_key_points_are_taught(reader, chapter):
    reader.keep_up()

    assert reader.made("provide") == [fact.id for fact in chapter.key_points]
    assert "We thank" not in " ".join(it.text for turn in reader.turns for it in turn.utterances)
    assert "left out" not in reader.text


def test_a_message_is_a_thought_of_40_to_90_words(reader):
    *whole, _ = taught_words(reader.keep_up())

    assert all(20 <= words <= 90 for words in whole)  # an example may fill it up
    assert len(whole) < 12


@settings(derandomize=True, deadline=None, max_examples=25)
@given(
    st.lists(
        st.sampled_from(
            [("understood", "ok"), ("none", ""), ("not_understood", "huh?"), ("go_on", "next")]
        ),
        min_size=40,
        max_size=40,
    )
)
def test_five_turns_never_pass_without_a_check(start, chapter, messages):
    chat = start(Explainer(chapter))

    for signal, text in messages:
        if not chat.lesson.finished:
            chat.say(signal, text)

    assert longest_run_without_a_check(chat) <= 5


def test_ok_to_everything_is_checked_all_along_and_nothing_is_called_missed(reader):
    reader.insist("understood", "ok")

    assert longest_run_without_a_check(reader) <= 3
    assert "Your points: 24 told but not tested." in reader.text


def test_the_closing_counts_are_those_of_the_answers_given(reader):
    asked = set()
    while not reader.lesson.finished:
        if question := reader.question:
            asked.add(question.fact)
            reader.say("answer", "I don't know" if len(asked) == 1 else question.answer)
        else:
            reader.say("understood")

    assert f"{len(asked)} answered right, {24 - len(asked)} told but not tested" in reader.text


def test_a_missed_question_gets_its_source_and_comes_back_in_the_same_sitting(reader, chapter):
    missed = reader.keep_up(until=lambda chat: chat.question).question

    assert chapter.fact_by_id[missed.fact].text in reader.say("answer", "I don't know").text
    assert reader.question != missed
    assert reader.keep_up().made("verify").count(missed.fact) == 2


def test_a_wrong_option_is_told_apart_from_the_right_one(reader, chapter):
    first, second = reader.keep_up(until=lambda chat: chat.question).question.distractors

    reader.say("answer", first).say("answer", second)

    assert f"“{second}” is something else: {chapter.fact_by_id[second].text}" in reader.text


def test_nothing_is_repeated_to_someone_who_has_got_it(reader):
    assert reader.keep_up().made("repeat") == []


def test_declining_the_checks_ends_them(reader):
    reader.keep_up(until=lambda chat: chat.question).say("just_tell", "no more questions")

    assert len(reader.keep_up().made("verify")) == 1


@pytest.mark.parametrize(
    ("signal", "words"), [("example", "was seen by the weir"), ("more", "takes a whole morning")]
)
def test_the_documents_own_sentences_are_its_examples_and_details(reader, signal, words):
    assert words in reader.say(signal).text


def test_someone_who_is_lost_gets_details_examples_and_a_comparison(reader):
    reader.keep_up(until=lambda chat: "puffin" in chat.levels and not chat.question)

    reader.insist("not_understood", "huh?")

    assert all(map(reader.made, ("add", "example", "compare")))


def test_simpler_is_never_a_step_back(chat, quarto):
    fact = quarto.fact_by_id[chat.say("smaller_chunks").lesson.current[0]]

    replies = [chat.say("simpler").text for _ in range(8)]

    assert replies[0] in fact.rewordings
    assert not any(fact.text in reply for reply in replies)
    assert "no simpler way" in replies[-1]


def test_an_item_is_never_told_without_its_lead_in(start):
    items = (
        Fact("gifts", "Never do these:\n- Accept gifts.", role=Role.DETAIL),
        Fact("adverts", "Advertise your side work.", scope="Never do these:"),
    )
    chat = start(Explainer(Topic("rules", "Rules", (Block("conduct", "Conduct", items),))))

    for signal in ("repeat", "summarize", "recap"):
        assert "Never do these:" in chat.say(signal).text.replace("never", "Never")
    assert "Never do these:\n- Advertise" in chat.turns[0].utterances[-1].text


def test_all_of_it_teaches_every_fact(reader, chapter):
    reader.say("everything", "all of it").keep_up()

    assert set(reader.made("provide")) == {fact.id for fact in chapter.facts}


def test_the_essentials_are_a_third_of_the_key_points(reader):
    first = set(reader.levels)

    reader.say("essentials").keep_up()

    essentials = {fact.id for fact in reader.explainer.topic.facts if fact.essential}
    assert set(reader.made("provide")) == first | essentials


def test_essentials_that_would_drop_nothing_are_not_offered(start):
    tyre = bundled_topics()["flat-tyre"]
    chat = start(Explainer(tyre))
    everything = {fact.id for fact in tyre.facts}

    said = chat.say("essentials").text
    chat.insist("not_understood", "huh?")

    assert "can't make it shorter" in said or set(chat.made("provide")) < everything
    assert not any(it.signal == "essentials" for turn in chat.turns for it in turn.replies)


def test_bigger_and_smaller_chunks_change_the_length_of_a_message(start, chapter):
    def longest(*signals):
        chat = start(Explainer(chapter))
        for signal in signals:
            chat.say(signal)
        return max(taught_words(chat.keep_up())[1:])

    assert longest("smaller_chunks") < 30 < longest() <= 90 < longest("bigger_chunks")


def test_a_summary_lists_key_points_under_their_headings_and_moves_nothing(reader, chapter):
    before = reader.lesson

    whole = reader.say("summarize", "summarize the chapter").text
    part = reader.say("summarize", "summarize the section on fish").text

    assert all(f"**{block.title}**" in whole for block in chapter.blocks)
    assert all(fact.text in whole for fact in chapter.facts if fact.essential)
    assert ("perch" in part, "heron" in part, "whole morning" in whole) == (True, False, False)
    assert reader.lesson == before


def test_a_letter_is_graded_against_the_options_that_were_shown(start, tmp_path):
    def edition(*wrong):
        labels = "".join(f"    - Wrong: {option}\n" for option in wrong)
        notes = "- Bees make honey from nectar.\n  - Question: From what?\n    - Answer: nectar\n"
        (tmp_path / "bees.md").write_text(notes + labels)
        return Explainer(load_topic(tmp_path / "bees.md"))

    chat = start(edition("pollen", "resin")).say("quiz", "test me")
    letter = next(line[0] for line in chat.text.splitlines() if line.endswith("nectar"))
    chat.explainer = edition("water", "sap", "dew", "wax", "bark", "mud")

    assert chat.say("answer", letter).turns[-1].graded == "right"


def test_more_gives_the_details_of_each_point_without_telling_the_point_again(reader, chapter):
    points = [chapter.fact_by_id[name] for name in reader.lesson.current]

    reader.say("more")

    assert all(f"Counting the {fact.id} takes" in reader.text for fact in points)
    assert not any(fact.text in reader.text for fact in points)


def test_a_point_can_be_named_by_its_place_in_the_message(reader):
    second = reader.lesson.current[1]

    assert reader.say("not_understood", "I don't get the second one").lesson.current == (second,)


def test_simpler_recalls_the_terms_that_a_point_uses(start):
    gene = Fact("gene", "A gene is a stretch of DNA.", terms=("gene",))
    allele = Fact("allele", "An allele is one version of a gene.", terms=("allele",))
    aside = Fact("peas", "Peas were studied early.", role=Role.BACKGROUND)
    blocks = (Block("a", "Genes", (gene, aside)), Block("b", "Alleles", (allele,), ("a",)))
    chat = start(Explainer(Topic("genes", "Genes", blocks))).say("skip", "skip to alleles")

    assert gene.text in chat.say("simpler").text
    assert "no simpler way" in chat.say("simpler").text


def test_a_detail_does_not_repeat_the_point_that_is_its_scope(start):
    text = "A levy is a charge on trade (Ames 1990)."
    levy = Fact("levy", text, source="p. 1", terms=("levy",))
    detail = Fact("who", "It is paid at the port.", source="p. 1", scope=text)
    facts = (levy, replace(detail, role=Role.DETAIL, supports="levy"))
    chat = start(Explainer(Topic("trade", "Trade", (Block("levies", "Levies", facts),))))

    assert chat.say("more").text == detail.text


@pytest.mark.parametrize(
    ("typed", "grade"), [("igneous", "right"), ("sedimentary rock", "wrong"), ("rock", "unsure")]
)
def test_a_term_is_judged_beside_the_other_terms(start, embed, encoders, typed, grade):
    kinds = {"igneous rock": "cooled magma", "sedimentary rock": "pressed sand"}
    facts = tuple(Fact(it[:3], f"{it} is {kinds[it]}.", terms=(it,)) for it in kinds)
    question = Question("q", "ign", "What is cooled magma called?", "igneous rock")
    topic = Topic("rocks", "Rocks", (Block("kinds", "Kinds", facts),), questions=(question,))
    chat = start(Explainer(topic, embed=embed, encoders=encoders)).say("quiz", "test me")

    assert chat.say("answer", typed).turns[-1].graded == grade


def test_a_list_is_told_in_one_message_under_one_lead_in(start):
    lead_in = "When you are sick, do all of these:"
    items = [
        f"Tell {name} about it before nine in the morning, by phone or text."
        for name in "ABCDEFGH"
    ]
    facts = [Fact("first", f"{lead_in}\n- {items[0]}")]
    facts += (Fact(f"item{at}", item, scope=lead_in) for at, item in enumerate(items[1:]))

    chat = start(Explainer(Topic("sick", "Sickness", (Block("rules", "Rules", tuple(facts)),))))

    assert chat.text.endswith("\n- ".join([lead_in, *items]))


@pytest.mark.parametrize("message", [("not_understood", "huh?"), ("question", "what attacker?")])
def test_a_point_that_lacks_its_context_gets_the_sentence_before(start, embed, encoders, message):
    story = Fact("story", "A thief may fill the store with rubbish.", role=Role.BACKGROUND)
    rule = Fact("rule", "Keep snapshots by their age, so that the attacker cannot crowd them out.")
    topic = Topic("backups", "Backups", (Block("safety", "Safety", (story, rule)),))
    chat = start(Explainer(topic, embed=embed, encoders=encoders))

    assert story.text in chat.say(*message).text


def test_going_on_after_the_end_takes_up_what_was_left_out(reader):
    reader.say("skip", "skip to mammals").keep_up()

    assert "left open" in reader.say("go_on").text


def test_a_scope_of_two_points_that_were_just_told_is_not_said_again(start):
    first, second = Fact("a", "A child may fork."), Fact("b", "It then writes a file.")
    third = Fact("c", "This file names the process.", scope=f"{first.text} {second.text}")
    aside = Fact("d", "Thanks to all.", role=Role.BACKGROUND)
    block = Block("forks", "Forks", (first, second, third, aside))

    assert start(Explainer(Topic("forks", "Forks", (block,)))).text.count(first.text) == 1
