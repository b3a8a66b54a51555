"""Titles, lists and code as people type them into a text file."""

import pytest

PROSE = "Bees fly as far as five kilometres from the hive to find their food."
WAX = "Wax is made by young workers."


def outline(topic):
    return [(block.title, [fact.text for fact in block.facts]) for block in topic.blocks]


@pytest.mark.parametrize("style", ["{}\n--------", "~~~~~~~~\n{}\n~~~~~~~~", "=== {} ========"])
def test_a_line_with_a_rule_is_a_title_even_with_a_number(load, style):
    food, wax = style.format("1. Food"), style.format("2. Wax")
    topic = load(f"{food}\n{PROSE}\n\n{wax}\n\n{WAX}", "a.txt")
    assert outline(topic) == [("1. Food", [PROSE]), ("2. Wax", [WAX])]


def test_a_rule_below_several_lines_makes_no_title_of_them(load):
    topic = load(f"Get a hive.\nGet a smoker\nand a veil\n=========\n{PROSE}", "a.txt")
    assert outline(topic)[0][1] == ["Get a hive.", "Get a smoker", "and a veil", PROSE]


def test_a_single_frame_ranks_below_a_double_one(load):
    topic = load(f"== Bees ==== \n\n-- Food --\n{PROSE}\n\n== Wax ====\n{WAX}", "a.txt")
    assert outline(topic) == [("Bees: Food", [PROSE]), ("Wax", [WAX])]


def test_code_keeps_its_brackets_and_its_comments_are_no_titles(load):
    code = "feed = function(hive) {\n# Sugar first\n\n  fill(hive)\n}"
    assert outline(load(f"{PROSE}\n{code}\n{WAX}", "a.txt"))[0][1] == [
        *(f"{PROSE}\n```\n{code}\n```", WAX)
    ]


def test_a_list_is_one_however_far_it_is_indented(load):
    topic = load("You need:\n        * a veil\n        * a smoker", "a.txt")
    assert outline(topic)[0][1] == ["You need:\n- a veil\n- a smoker"]


def test_a_wrapped_sentence_among_short_lines_is_whole(load):
    lines = ["Hives.", "Frames.", "Veils.", "Gloves.", PROSE.replace(" their", "\ntheir")]
    assert outline(load("\n".join(lines), "a.txt"))[0][1][-1] == PROSE


def test_among_ruled_titles_a_hash_starts_a_comment(load):
    topic = load(f"Food\n----\n{PROSE}\n\n# Check daily\n\nWax\n---\n{WAX}", "a.txt")
    assert outline(topic) == [("Food", [PROSE, "# Check daily"]), ("Wax", [WAX])]
