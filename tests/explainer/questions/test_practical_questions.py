"""The questions that are written for handbooks and manuals."""

import pytest

from howcome.explainer import Explainer
from howcome.explainer.questions.grading import Judgement, grade
from howcome.explainer.questions.writing.names import name_questions
from howcome.explainer.questions.writing.recall import recall_questions
from howcome.explainer.topic import Fact


def questions(topic):
    return {question.prompt: question for question in topic.question_by_id.values()}


def names_asked(text, pervasive=()):
    proposals = name_questions(Fact("fact", text), "", pervasive.__contains__)
    return [proposal.answer for proposal in proposals]


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("Managers must report every injury at work to the Safety Office.", "Safety Office"),
        ("Send requests for new laptop chargers to kit@example.org.", "kit@example.org"),
        ("Announce a planned server outage in #status.", "#status"),
        ("A moved page makes the web server answer with a 308.", "308"),
        ("Every bug report needs the printed output of `kiln version`.", "`kiln version`"),
    ],
)
def test_the_one_thing_that_a_rule_names_is_asked_for(text, answer):
    assert names_asked(text) == [answer]


@pytest.mark.parametrize(
    "text",
    [
        "The nightly integration tests run on Linux, macOS and Windows.",
        "To remove the empty cards from a deck, go to Tools → Empty Cards.",
        "For example, send the signed holiday form to Payroll.",
        "Every new starter gets a paid desk at Acme.",
    ],
)
def test_a_name_among_others_or_that_anyone_would_guess_is_not_asked_for(text):
    assert names_asked(text, pervasive=["Acme"]) == []


def test_either_spelling_of_an_option_is_right():
    text = "To chase a redirect to another host, the client needs the `-L, --location` option."

    [proposal] = name_questions(Fact("fact", text), "", lambda name: False)

    assert proposal.also_right == ("`-L`", "`--location`")


@pytest.mark.parametrize(
    ("text", "prompt", "answer"),
    [
        (
            "You can lower the kiln temperature by opening the top vent.",
            "How do you lower the kiln temperature?",
            "by opening the top vent",
        ),
        (
            "Call the night porter at once if the boiler alarm sounds.",
            "When should you call the night porter at once?",
            "if the boiler alarm sounds",
        ),
        (
            "Glazed pots stand on small stilts so that they do not fuse to the shelf.",
            "Why is this so? “Glazed pots stand on small stilts”",
            "so that they do not fuse to the shelf",
        ),
    ],
)
def test_a_closing_means_condition_or_purpose_is_asked_for(text, prompt, answer):
    proposal = next(recall_questions(Fact("fact", text), ""))

    assert (proposal.prompt, proposal.answer) == (prompt, answer)


def test_the_number_in_a_short_answer_is_enough(load, embed, encoders):
    topic = load("- If a page has moved to another address for good, send back a 301.\n")
    [question] = topic.question_by_id.values()

    assert grade(question, "301 obviously", embed, encoders.entail) is Judgement.RIGHT


def test_two_codes_are_compared_by_the_points_that_bring_them_in(load, embed, encoders):
    points = ["A page that moved for good gets a 308.", "For a short move, the server sends 307."]
    topic = load("".join(f"- {point}\n" for point in [*points, "The 308 code is recent."]))

    _, facts = Explainer(topic, embed=embed, encoders=encoders).look_up(
        "how do 307 and 308 differ?"
    )

    assert {fact.text for fact in facts} == set(points)


def test_the_questions_that_a_page_poses_are_asked(load):
    asked = questions(
        load(
            "# Bikes\n\n## Who owns the bike?\n\n"
            "The rider owns the bike from the day of purchase.\n\n"
            "## Can I lend the bike to a friend?\n\nNo, the insurance covers one rider alone.\n"
        )
    )

    assert asked["Who owns the bike?"].answer.startswith("The rider owns the bike")
    assert asked["Can I lend the bike to a friend?"].answer == "no"


def test_a_cell_of_a_table_is_asked_for_among_its_column(load):
    rows = "| Bisque | 950 °C |\n| Glaze | 1,220 °C |\n| Lustre | 750 °C |\n"
    topic = load(f"# Kilns\n\nA kiln is fired thrice.\n\n| Firing | Peak |\n| --- | --- |\n{rows}")

    question = questions(topic)["Kilns: Firing: Bisque. Which is the entry under “Peak”?"]

    assert (question.answer, set(question.distractors)) == ("950 °C", {"1,220 °C", "750 °C"})


def test_a_long_stretch_without_a_sharper_question_ends_with_a_sections_recall(load):
    before = [
        "Staff wash their hands at the corner basin.",
        "Aprons hang beside the kitchen door.",
        "Tables get a wipe after each guest.",
        "Chairs stand upside down overnight.",
        "Floors dry before the morning shift.",
    ]
    points = [
        "Stock rotates from the back shelf forwards.",
        "Opened jars carry a dated red label.",
    ]
    cleaning, storage = "\n\n".join(before), "\n\n".join(points)
    topic = load(f"# Café\n\n## Cleaning\n\n{cleaning}\n\n## Food storage\n\n{storage}\n")

    question = questions(topic)["From memory, what is one main point of “Food storage”?"]

    assert [grade(question, point) for point in points] == [Judgement.RIGHT] * 2
