"""A fact fits one message, and holds all that it needs to be understood."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from drivers.documents import picture
from howcome.explainer import load_topic
from howcome.explainer.authoring.cutting import LONGEST_FACT, split_prose
from howcome.explainer.language.sentences import leans_back, sentences

BOIL = "Water for black tea should be at a full rolling boil when you pour it on the leaves."
GREEN = "Green tea turns bitter in water that is hotter than about eighty degrees Celsius."
MEANS = "This means that the kettle has to cool for five minutes or so before you pour."
STORE = "Leaves keep their taste for a whole year in a tin that shuts out light and air."


@pytest.fixture
def facts(tmp_path):
    def write_and_read(text):
        (tmp_path / "notes.md").write_text(text, "utf-8")
        return [fact.text for fact in load_topic(tmp_path / "notes.md").facts]

    return write_and_read


@pytest.mark.parametrize("bullet", ["", "- "])
def test_a_long_paragraph_is_cut_but_not_before_a_sentence_that_leans_back(facts, bullet):
    assert facts(f"{bullet}{BOIL} {GREEN} {MEANS} {STORE}") == [BOIL, f"{GREEN} {MEANS}", STORE]


def test_a_short_paragraph_stays_whole(facts):
    assert facts(f"{BOIL} {GREEN}") == [f"{BOIL} {GREEN}"]


def test_a_fact_with_notes_stays_as_its_author_wrote_it(facts):
    text = f"{BOIL} {GREEN} {STORE}"

    assert facts(f"- {text}\n  - Example: Assam.\n- {MEANS}") == [text, MEANS]


@pytest.mark.parametrize(
    ("sentence", "leans"),
    [
        ("However, milk cools it.", True),
        ("In this case, wait.", True),
        ("They grow in Assam.", True),
        ("It is best to wait.", False),
        ("This chapter is on tea.", False),
        ("Thesaurus entries differ.", False),
    ],
)
def test_what_leans_on_the_sentence_before(sentence, leans):
    assert leans_back(sentence) == leans


def test_no_sentence_ends_in_code_a_formula_or_a_link():
    first = "Use `a. B`, $n! K$ or [Tea. A guide](https://x.org/?Q)."

    assert sentences(f"{first} Then pour.") == [first, "Then pour."]


@pytest.mark.parametrize(
    "first",
    [
        "Wait. (Green tea (as from Japan) needs less.)",
        "Wait. (Is green tea (as from Japan) ready?)",
        "Wait. Fill cups 1, . . . , 9 in turn.",
    ],
)
@pytest.mark.parametrize("rest", [[], ["Pour it."]])
def test_no_sentence_starts_with_a_closing_bracket_or_a_comma(first, rest):
    assert sentences(" ".join([first, *rest])) == [*first.split(" ", 1), *rest]


def test_each_part_of_a_long_list_of_phrases_has_the_lead_in(facts):
    items = [f"- tea number {number}" for number in range(50)]

    parts = facts("The shop sells:\n\n" + "\n".join(items))

    assert len(parts) == 3
    assert all(part.startswith("The shop sells:\n- ") for part in parts)
    assert [line for part in parts for line in part.splitlines()[1:]] == items


def test_long_sentences_in_a_list_are_facts_of_their_own(facts):
    rules = "".join(f"- {text}\n" for text in (BOIL, GREEN, STORE, MEANS))

    assert facts(f"Remember:\n\n{rules}")[:3] == [f"Remember:\n- {BOIL}", GREEN, STORE]


def test_each_part_of_a_long_table_has_the_header(facts):
    rows = "".join(f"| tea {number} | {number} |\n" for number in range(50))

    parts = facts(f"Prices:\n\n| kind | price |\n|-|-|\n{rows}")

    assert parts[0].startswith("Prices:\n| kind")
    assert [part.count("price") for part in parts] == [1, 1, 1]
    assert sum(part.count("tea") for part in parts) == 50


def test_very_long_code_is_cut_between_lines(facts):
    lines = [f"pour(cup_{number})" for number in range(3_000)]

    parts = facts("Run:\n```py\n" + "\n".join(lines) + "\n```")

    assert parts[0].startswith("Run:\n```py\npour(cup_0)")
    assert all(part.count("```") == 2 and len(part) < 2_000 for part in parts)
    assert re.findall("pour.*", "\n".join(parts)) == lines


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([BOIL, GREEN, MEANS, "Why?", "Stir;", "tea " * 199 + "tea"])))
def test_cutting_keeps_every_word_in_order(parts):
    text = " ".join(parts)

    pieces = split_prose(text)

    assert " ".join(pieces) == text
    assert all(len(piece.split()) <= LONGEST_FACT for piece in pieces)


@pytest.mark.parametrize("word", ["./configure", "../src", ".NET", "os.Path", "a.org/?Q=1"])
def test_no_sentence_ends_within_a_word(word):
    assert sentences(f"We use {word} here. It works.") == [f"We use {word} here.", "It works."]


@pytest.mark.parametrize(
    ("words", "rows"),
    [([10] * 7, [7]), ([10] * 13, [6, 7]), ([10] * 6 + [40], [5, 2]), ([50, 50], [1, 1])],
)
def test_the_last_row_of_a_table_is_alone_only_if_it_is_long(facts, words, rows):
    lines = [f"| {number} | {'tea ' * (count - 1)}|" for number, count in enumerate(words)]
    parts = facts("\n".join(["| Cup | Holds |", "|-|-|", *lines]))

    assert [part.count("\n") - 1 for part in parts] == rows


def test_a_lead_in_that_a_picture_follows_does_not_take_the_next_paragraph(facts, tmp_path):
    (tmp_path / "pot.png").write_bytes(picture())

    assert facts(f"The pot looks like this:\n\n![](pot.png)\n\n{BOIL}")[1] == BOIL
