"""The questions that are written for plain notes."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from howcome.explainer import Fact
from howcome.explainer.authoring.assembly import assemble
from howcome.explainer.authoring.outline import Entry, Problems
from howcome.explainer.key_points.models import AuthoringModels
from howcome.explainer.questions.grading import Judgement, grade
from howcome.explainer.questions.writing.figures import has_rival_amount
from howcome.explainer.questions.writing.proposals import GAP

ORGANELLES = {
    "Mitochondria produce most of the cell's ATP.": "Mitochondria",
    "Ribosomes assemble proteins from amino acids.": "Ribosomes",
    "Lysosomes break down worn-out organelles.": "Lysosomes",
}
COMMANDS = {
    "Use `git stash` to shelve uncommitted changes.": "`git stash`",
    "`git log` lists the commits of a branch.": "`git log`",
    "To undo a published commit, run `git revert`.": "`git revert`",
}
ALONE = {
    "Osmosis is the diffusion of water across a membrane.": "Osmosis",
    "A solution with less solute than the cell is called hypotonic.": "hypotonic",
    "A branch is a movable pointer to a commit.": "branch",
    "Human cells have 46 chromosomes.": "46",
    "Keep the fridge below 5 °C.": "5",
    "The Treaty of Versailles was signed on 28 June 1919.": "1919",
    "The capital of Australia is Canberra.": "Canberra",
}
NOT_WORTH_ASKING = [
    "Cells are really important.",
    "This takes 3 minutes in the example above.",
    "Say you buy 12 eggs at the market.",
    "I waited 20 minutes for the printer.",
    "The download may take 5 minutes on a slow line.",
    "Windows 95 shipped with a new start menu.",
    "Linux is a free system.",
    "Do not use `eval` to parse what a visitor typed.",
    "Use `less` or `more` to page through a long file.",
    "Run `pacote -h` to learn more.",
    "Some fields are required, while others are optional.",
    "If you leave the company before 12 months",
    "You can see the pay scales here.",
    "Note: we found these questions in a blog article about interviews.",
    "Onboarding is an important part of the culture of a growing company.",
    "The program may fail on a 32-bit system.",
]


def written(*groups, models=None):
    """The questions on notes that have a section for each group of statements."""
    outline = Entry("topic", "Notes")
    for number, texts in enumerate(groups):
        block = outline.add("block", "Notes")
        block.add("id", f"b{number}")
        block.children += (Entry("fact", text) for text in texts)
    topic = assemble(outline, Path("notes.md"), Problems(), models)
    return tuple(topic.question_by_id.values())


@pytest.mark.parametrize(("text", "answer"), ALONE.items())
def test_the_gap_is_what_the_fact_is_about(text, answer):
    (question,) = written([text])

    assert (question.answer.casefold(), question.distractors) == (answer.casefold(), ())
    assert text.rstrip(".").replace(answer, GAP) in question.prompt


@pytest.mark.parametrize("text", NOT_WORTH_ASKING)
def test_no_question_is_better_than_a_bad_one(text):
    assert written([text]) == ()


def test_wrong_options_are_of_the_same_kind_and_subject():
    questions = written([*ORGANELLES], [*COMMANDS], ["A tariff is a tax on imported goods."])

    offered = {question.answer: {question.answer, *question.distractors} for question in questions}

    assert offered["ribosomes"] == {name.lower() for name in ORGANELLES.values()}
    assert offered["`git log`"] == set(COMMANDS.values())
    assert offered["tariff"] == {"tariff"}


@pytest.mark.parametrize(
    ("text", "prompt", "answer"),
    [
        (
            "If you lose your office key card, tell the front desk at once.",
            "What should you do if you lose your office key card?",
            "tell the front desk at once",
        ),
        (
            "When warm air meets a cold window, water condenses on the glass.",
            "What happens when warm air meets a cold window?",
            "water condenses on the glass",
        ),
        (
            "To loosen a rusty bolt, heat the nut with a torch.",
            "How do you loosen a rusty bolt?",
            "heat the nut with a torch",
        ),
        (
            "Ice floats on liquid water because its crystals leave open spaces.",
            "Why is this so? “Ice floats on liquid water”",
            "because its crystals leave open spaces",
        ),
    ],
)
def test_a_condition_a_purpose_or_a_reason_is_asked_for_in_words(text, prompt, answer):
    assert [(question.prompt, question.answer) for question in written([text])] == [
        (prompt, answer)
    ]


def test_a_prohibition_is_a_question_whose_answer_is_no():
    (question,) = written(["Employees may not share their door codes."])

    assert question.prompt == "Yes or no: may employees share their door codes?"
    assert question.answer == "no"


def test_a_rule_with_an_exception_is_no_question_of_yes_or_no():
    assert written(["All employees (except interns) are eligible for the travel bonus."]) == ()


def test_what_one_gets_is_asked_for_before_its_condition():
    (question,) = written(["If you have worked here for 5 years, you get 30 days of paid leave."])

    assert question.answer == "30"


def test_an_abbreviation_is_no_wrong_option_for_its_term():
    questions = written(
        [
            "The molecule that stores energy in a cell is called adenosine triphosphate (ATP).",
            "ATP is a molecule that carries energy within a cell.",
            "Glycogen is a molecule that stores sugar in the liver.",
            "Keratin is a protein that hardens hair and nails.",
        ]
    )

    options = [{question.answer, *question.distractors} for question in questions]
    assert any("ATP" in offered and len(offered) > 1 for offered in options)
    assert not any({"ATP", "adenosine triphosphate"} <= offered for offered in options)


def test_a_gap_that_two_facts_fill_differently_is_not_asked():
    assert written(["Bake the loaf for 35 minutes.", "Bake the loaf for 50 minutes."]) == ()


def test_a_long_sentence_is_cut_to_its_main_clause():
    (question,) = written(
        ["Bake the loaf for 35 minutes (or so) in a hot oven, because the crust needs time."]
    )

    assert question.prompt.endswith(f"“Bake the loaf for {GAP} minutes in a hot oven”")


def test_the_author_s_own_question_takes_the_place_of_a_gap(load):
    topic = load(
        "## Bread\n- Bake the loaf for 35 minutes.\n"
        "  - Question: How long does it bake?\n    - Answer: 35 minutes\n"
        "- Knead the dough for 10 minutes.\n"
    )

    asked = {each.answer: each.is_written for each in topic.question_by_id.values()}

    assert asked == {"35 minutes": False, "10": True}


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from([*ORGANELLES, *COMMANDS, *ALONE]), unique=True, min_size=3))
def test_of_any_notes_only_the_answer_is_graded_right(texts):
    for question in written(texts):
        assert question.answer not in question.prompt
        assert grade(question, question.answer.strip("`")) is Judgement.RIGHT
        for option in question.distractors:
            assert grade(question, option.strip("`")) is Judgement.WRONG


def test_a_term_that_allows_no_gap_is_asked_for_by_its_meaning(embed, encoders):
    text = (
        "Because of its role in feelings, the amygdala is also involved in memory consolidation: "
        "the process of transferring new learning into long-term memory."
    )
    outline = Entry("topic", "Notes")
    outline.add("block", "Memory").add("fact", text).add("defines", "memory consolidation")
    models = AuthoringModels(encoders, encoders.entail, embed)

    [question] = assemble(outline, Path("notes.md"), Problems(), models).question_by_id.values()

    assert "transferring new learning" in question.prompt
    assert question.answer == "memory consolidation"


def test_one_figure_is_not_the_answer_again_and_again():
    rules = [
        f"We provide 12 weeks of {kind} leave at full pay." for kind in ("birth", "care", "study")
    ]

    assert [question.answer for question in written(rules)].count("12") == 1


def test_an_amount_is_not_asked_for_where_its_section_gives_two():
    batches = "200 grams of warm water", "For a small batch:\n- 93 grams of water (60%)"
    water, small = (Fact(str(at), text) for at, text in enumerate(batches))

    assert has_rival_amount(water, [water, small])
    assert not has_rival_amount(water, [water, Fact("2", "4 grams of salt")])


def test_the_singular_after_a_gap_does_not_give_its_figure_away():
    [question] = written(["You must report a lost laptop within 1 day."])

    assert question.answer == "1 day"
    assert "day" not in question.prompt
