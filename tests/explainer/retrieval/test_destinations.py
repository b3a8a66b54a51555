"""Going to a chapter of a long topic."""

import pytest

from howcome.explainer import Explainer

MANUAL = """# Kiln manual
## Preface
Read this first.
## Chapter 1 Clay
Wedge the clay.
## Chapter 2 Firing
### 2.1 Bisque firing
Fire slowly.
### 2.2 Glaze firing
Fire hotter.
## Chapter 12 Repairs
Replace cracked shelves.
"""


@pytest.fixture
def chat(start, load):
    return start(Explainer(load(MANUAL)))


@pytest.mark.parametrize(
    ("text", "fact"),
    [
        ("skip to chapter 2", "Fire slowly."),
        ("go to chapter twelve please", "Replace cracked shelves."),
        ("can we jump to section 2.2?", "Fire hotter."),
        ("go to part 2", "Wedge the clay."),
        ("take me to the part about glazes", "Fire hotter."),
    ],
)
def test_a_block_is_found_by_its_number_or_its_words(chat, text, fact):
    assert chat.say("skip", text).text.endswith(fact)


@pytest.mark.parametrize("text", ["skip to chapter 9", "go to part 0", "skip to the next part"])
def test_a_block_that_is_not_there_makes_a_plain_skip(chat, text):
    assert chat.say("skip", text).text.endswith("Wedge the clay.")


def test_what_was_left_out_is_taught_in_a_second_pass(chat):
    chat.say("understood").say("skip", "skip to repairs").keep_up()

    assert "We left out" in chat.text
    assert "Fire slowly." in "".join(
        said.text for turn in chat.open().keep_up().turns for said in turn.utterances
    )


def test_going_to_a_block_that_was_learnt_loses_nothing(chat):
    levels = chat.keep_up().levels

    assert "edge the clay." in chat.say("skip", "go to chapter 1").text
    assert chat.levels == levels
