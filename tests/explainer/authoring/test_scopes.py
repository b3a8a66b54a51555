"""A fact keeps the text that it depends on, and a block its headings and its chapter."""

import pytest

from howcome.explainer import load_topic
from howcome.explainer.language.scope import with_scope

RULES = [
    "Advertise your side work to the customers whom you meet through your job with us here.",
    "Work for a company that sells the same kind of goods as we do, even for a single day.",
    "Take calls for another employer during the hours in which your team expects to reach you.",
    "Use the laptop that we lend you for any project from which somebody else makes money.",
]
BULLETS = "\n".join(f"- {rule}" for rule in RULES)


@pytest.mark.parametrize(
    ("above", "scope"),
    [
        ("Never:", "Never:"),
        ("**Not OK**", "Not OK:"),
        ("Not OK", "Not OK:"),
        ("We trust you. Do none of the following.", "Do none of the following."),
    ],
)
def test_each_item_of_a_list_is_shown_with_its_lead_in(load, above, scope):
    facts = load(f"## Side work\n\n{above}\n\n{BULLETS}\n\nAsk if in doubt.").facts
    for rule in RULES:
        (fact,) = [fact for fact in facts if rule in fact.text]
        assert scope in with_scope(fact).partition(rule)[0]
    assert facts[-1].scope == ""


def test_a_nested_item_has_both_lead_ins(load):
    nested = BULLETS.replace("- ", "  - ")
    facts = load(f"These rules hold for interns:\n\n- You must never:\n{nested}").facts
    assert (facts[-1].text, facts[-1].scope) == (
        RULES[-1],
        "These rules hold for interns: You must never:",
    )


def test_a_fact_that_points_back_has_the_sentences_that_make_it_clear(load):
    notes = (
        "- Bees fly. A queen lays eggs.\n- She lives for years.\n- However, few do.\n- Wax melts."
    )
    assert [fact.scope for fact in load(notes).facts] == [
        "",
        "A queen lays eggs.",
        "A queen lays eggs. She lives for years.",
        "",
    ]


def test_a_title_keeps_the_headings_that_limit_its_facts(load):
    notes = (
        "# Staff\n## Benefits\n### Insurance\nIt is free.\n#### Dental\nWe pay.\n### Leave\nAsk."
    )
    assert [(block.id, block.title) for block in load(notes).blocks] == [
        ("benefits-insurance", "Benefits: Insurance"),
        ("benefits-insurance-dental", "Benefits: Insurance: Dental"),
        ("benefits-leave", "Benefits: Leave"),
    ]


@pytest.mark.parametrize(
    ("headings", "chapters"),
    [
        (["# Bees", "## Hives", "# Wasps", "## Nests"], ["Bees", "Bees", "Wasps", "Wasps"]),
        (["# Bees", "## Hives", "### Frames", "## Honey"], ["", "", "", ""]),
        (["# Chapter 3 Bees", "## 3.1 Hives", "## 3.2 Honey"], ["", "", ""]),
        (
            ["# Insects", "## 1 Bees", "### 1.1 Hives", "## Summary", "## 2 Wasps"],
            ["", "1 Bees", "1 Bees", "1 Bees", "2 Wasps"],
        ),
        (
            ["## Chapter 1", "## 1.1 Hives", "## Chapter 2", "### Nests"],
            ["Chapter 1", "Chapter 1", "Chapter 2", "Chapter 2"],
        ),
    ],
)
def test_a_block_knows_its_chapter_if_the_document_has_chapters(load, headings, chapters):
    notes = "\n".join(
        f"{heading}\nFact {number} holds." for number, heading in enumerate(headings)
    )
    assert [block.chapter for block in load(notes).blocks] == chapters


def test_each_note_of_a_folder_is_a_chapter(tmp_path):
    (tmp_path / "a.md").write_text("# Bees\n## Hives\nA hive has frames.\n## Honey\nHoney keeps.")
    (tmp_path / "b.md").write_text("# Wasps\nWasps build with paper.")
    assert [block.chapter for block in load_topic(tmp_path).blocks] == ["Bees", "Bees", "Wasps"]
