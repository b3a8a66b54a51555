"""Learners keep what they know of a topic whose text is cut otherwise, and nothing else."""

from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from howcome.explainer import Block, Fact, Lesson, Topic
from howcome.explainer.authoring.lineage import succeeding
from howcome.explainer.authoring.names import text_id
from howcome.explainer.partner.model import TopicKnowledge

SENTENCES = [f"Step {word} is short." for word in ("one", "two", "three", "four", "five", "six")]


def topic_of(texts):
    facts = tuple(Fact(text_id(text), text) for text in texts)
    return Topic("t", "T", (Block("b", "B", facts),))


def carried(levels, *editions):
    """The levels by text in the last edition, of someone who had `levels` in the first."""
    topic = first = topic_of(levels)
    for texts in editions:
        topic = succeeding(topic_of(texts), topic)
    told = {text_id(text): level for text, level in levels.items() if level is not None}
    known = TopicKnowledge(facts=told, checksums=first.checksums).within(topic).facts
    return {topic.fact_by_id[name].text: level for name, level in known.items()}


def test_the_parts_of_a_fact_have_its_level_unless_they_are_edited():
    known = carried({"Boil it. Pour it. Wait.": 0.9}, ["Boil it.", "Pour it slowly.", "Wait."])

    assert known == {"Boil it.": 0.9, "Wait.": 0.9}


def test_joined_facts_have_the_lowest_level_and_none_if_one_was_not_told():
    levels = {"Boil it.": 0.9, "Pour it.": 0.4, "Wait.": 0.9, "Drink.": None}

    assert carried(levels, ["Boil it.\nPour it.", "Wait. Drink."]) == {"Boil it.\nPour it.": 0.4}


@pytest.mark.parametrize(
    "edited", ["Is it hot? No.", "Touch it.", "Take a - b.", "Take 25 g.", "Yes. Is it hot?"]
)
def test_an_edit_in_old_words_is_still_an_edit(edited):
    texts = [
        "Is it hot? Yes.",
        "Is it cold? No.",
        "Do not touch it.",
        "Take a + b.",
        "Take 2.5 g.",
    ]

    assert carried(dict.fromkeys(texts, 0.9), [edited]) == {}


def test_other_markup_is_no_edit():
    assert carried({"See [the pot](pot.md).": 0.9}, ["See the pot."]) == {"See the pot.": 0.9}


def test_what_was_skipped_stays_skipped():
    topic = succeeding(topic_of(["Boil it.", "Pour it."]), topic_of(["Boil it. Pour it."]))

    lesson = Lesson("t", skipped=(text_id("Boil it. Pour it."),)).within(topic)

    assert lesson.skipped == tuple(topic.block_of)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sets(st.integers(1, len(SENTENCES) - 1)), min_size=2, max_size=5))
def test_knowledge_outlasts_any_number_of_editions_that_only_cut_otherwise(cuts):
    first, *later = (
        [" ".join(SENTENCES[start:end]) for start, end in pairwise([0, *sorted(each), None])]
        for each in cuts
    )

    assert carried(dict.fromkeys(first, 0.8), *later) == dict.fromkeys(later[-1], 0.8)
