"""What is derived for notes that hold nothing but facts."""

import numpy as np
import pytest

from howcome.explainer import Explainer
from howcome.explainer.authoring.complexity import estimate_complexity
from howcome.explainer.questions.writing.proposals import GAP
from howcome.explainer.simulation.preview import preview

CAFE = """## Coffee
- One espresso takes 18 grams of coffee.
- A shot should run for 28 seconds.
- Steam the milk to 65 degrees.
- Of the 12 tables, all 12 are wiped daily.
## Rooms
- The cellar downstairs holds the flour.
- The cellar downstairs holds the sugar.
- Hang your apron on the hook.
- Count the cash in the till.
"""


def test_a_long_block_is_cut_into_even_parts_that_keep_their_order(load):
    steps = [f"Step {number}." for number in range(20)]

    topic = load("## Long\n" + "".join(f"- {step}\n" for step in steps) + "## Next\n- End.")

    assert [len(block.facts) for block in topic.blocks] == [6, 7, 7, 1]
    assert [block.after for block in topic.blocks] == [(), ("long",), ("long-2",), ("long-3",)]
    assert [fact.text for fact in topic.facts] == [*steps, "End."]


def test_a_block_that_waits_for_a_later_one_makes_no_circle(load):
    topic = load("## A\nAfter: B\n\n- One.\n## B\n- Two.\n## C\n- Three.")

    assert [block.after for block in topic.blocks] == [("b",), (), ("a",)]


def test_conditions_and_numbers_make_a_fact_harder():
    plain = "The shop opens in the morning and closes in the evening."
    hedged = "The shop opens at 8 unless it snows, because staff who live 20 km away come at 10."

    assert estimate_complexity(plain) < estimate_complexity(hedged)


def test_only_the_answer_turns_a_gap_into_a_fact(load):
    topic = load(CAFE)
    texts = {fact.text for fact in topic.facts}
    gaps = [question for question in topic.question_by_id.values() if GAP in question.prompt]

    assert len(gaps) >= 3
    for question in gaps:
        sentence = question.prompt.partition("“")[2].removesuffix("”").removeprefix("Coffee: ")
        assert sentence.replace(GAP, question.answer) + "." in texts
        assert question.answer not in sentence


@pytest.mark.parametrize("learner", ["quick", "struggling"])
def test_plain_notes_are_told_whole_checked_and_ended(load, learner):
    topic = load(CAFE)

    lesson = list(preview(Explainer(topic), learner, np.random.default_rng(0)))

    said = " ".join(message for turn in lesson for message in turn.messages).lower()
    assert lesson[-1].finished
    assert GAP in said
    assert all(fact.text.lower() in said for fact in topic.facts)


def test_a_long_answer_stands_below_its_lead_in(load, start):
    code = "```sh\nmake tea\n```"
    solution = f"::: solution\nRun:\n\n{code}\n:::"
    exercise = f"::: challenge\nGiven a pot:\n\n{code}\n\nWhat next?\n\n{solution}\n:::"
    chat = start(Explainer(load(f"# Tea\n\nWarm the pot.\n\n{exercise}")))
    asked = chat.keep_up(until=lambda chat: chat.question).text

    chat.say("go_on")

    assert "Exercise 1/1: " in asked
    assert f"Here's the answer:\n\nRun:\n{code}" in chat.text
