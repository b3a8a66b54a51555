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


@pytest.mark.parametrize("text", ["skip to chapter 9", "go to part 0"])
def test_a_part_that_is_not_there_changes_nothing(chat, text):
    before = chat.lesson

    assert "can't find that part" in chat.say("skip", text).text
    assert chat.lesson == before


def test_skipping_a_chapter_leaves_out_all_its_sections(chat):
    chat.say("skip", "go to chapter 2")

    assert chat.say("skip", "skip this chapter").text.endswith("Replace cracked shelves.")


@pytest.mark.parametrize("text", ["back to chapter 1", "go back to the first chapter"])
def test_going_back_to_a_chapter_tells_it_again_and_goes_on_from_there(chat, text):
    chat.keep_up(until=lambda chat: "Fire hotter." in chat.text)

    assert chat.say("back", text).text.endswith("Wedge the clay.")
    assert chat.say("understood").text.endswith("Replace cracked shelves.")


def test_the_overview_of_a_book_reaches_its_last_chapter(start, load):
    sections = (
        f"## {chapter}.{section} Glaze {chapter * section}\n- Fire it {chapter}{section} times.\n"
        for chapter in range(1, 10)
        for section in range(1, 9)
    )

    overview = start(Explainer(load("# Book\n" + "".join(sections)))).say("overview").text

    assert [line[2] for line in overview.splitlines()[1:]] == list("123456789")


def test_what_was_left_out_is_taught_in_a_second_pass(chat):
    chat.say("understood").say("skip", "skip to repairs").keep_up()

    assert "We left out" in chat.text
    assert "Fire slowly." in "".join(
        said.text for turn in chat.open().keep_up().turns for said in turn.utterances
    )


def test_going_to_a_block_that_was_learnt_loses_nothing(chat):
    levels = chat.keep_up().levels

    assert "edge the clay." in chat.say("skip", "go to chapter 1").text
    assert all(chat.levels[name] >= level for name, level in levels.items())


def test_this_section_is_skipped_whatever_else_the_message_says(reader):
    assert (
        "Skipping “Birds”" in reader.say("skip", "it won't be on the quiz, skip this section").text
    )


def test_a_destination_is_found_after_an_aside(reader):
    assert "Mammals" in reader.say("skip", "I hate flies, can we jump to mammals?").text
