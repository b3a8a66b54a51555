"""Questions and claims that are made at a place in a lesson on a document."""

import pytest

from howcome.explainer import Block, Coverage, Explainer, Fact, Role, Topic

LEAD_IN = "The `trim` command has these options:"
SECTIONS = {
    "Family leave": (
        "Every new parent gets 90 days of family leave.",
        "Family leave is paid at 80% of the salary.",
        "You may need a fit note from a doctor, which goes to the office.",
    ),
    "Volunteering": (
        "Everyone may take 2 days a year to volunteer.",
        "Volunteering days are paid in full.",
        "A bonus of 50% is added if you give a talk at a school.",
    ),
    "Trimming": (
        f"{LEAD_IN}\n- `--keep-daily n` keeps one copy for each of the last `n` days.",
        "`--keep-for span` keeps every copy that is younger than the span.",
        "To delete all copies, use `--keep-daily 0` and then `trim --all`.",
        "To remove a copy, give its id to `trim`.",
    ),
    "Fields": (
        "The field is measured by a property of atoms called the Zeeman effect.",
        "An atom has many levels of energy.",
        "The splitting of spectral lines in a magnetic field is what we call the Zeeman effect.",
        "Third, the gauss serves as a unit of strength. For example, a spot has 3000 gauss.",
    ),
}


@pytest.fixture(scope="module")
def explainer(embed, encoders):
    blocks = []
    for title, texts in SECTIONS.items():
        facts = [Fact(f"{title}{at}", text, source=title) for at, text in enumerate(texts)]
        if title == "Fields":
            facts[0] = Fact("zeeman", texts[0], source=title, terms=("Zeeman effect",))
        thanks = Fact(
            f"{title}-end", f"With thanks to {len(blocks)} readers.", role=Role.BACKGROUND
        )
        after = tuple(block.id for block in blocks[-1:])
        blocks.append(Block(title, title, (*facts, thanks), after))
    return Explainer(Topic("pages", "Pages", tuple(blocks)), embed=embed, encoders=encoders)


@pytest.fixture
def at(start, explainer):
    def told_up_to(words):
        chat = start(explainer).say("smaller_chunks")
        return chat.keep_up(until=lambda chat: words in chat.text)

    return told_up_to


def test_a_pronoun_means_what_the_present_section_is_about(at):
    reply = at("Everyone may take").say("question", "is that paid?").text

    assert "in full" in reply
    assert "80%" not in reply


def test_a_question_in_everyday_words_is_no_request_for_more(at):
    assert "50%" in at("Everyone may take").say("question", "what if I give a talk").text


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("what does --keep-for do?", "younger than the span"),
        ("how do I delete just one copy?", "give its id"),
        ("what is the zeeman effect", "splitting of spectral lines"),
        ("can you give me an example of a unit of strength", "3000 gauss"),
    ],
)
def test_a_question_gets_the_sentence_that_explains(start, explainer, question, answer):
    reply = start(explainer).say("question", question).text

    assert answer in reply
    assert "delete all" not in reply


def test_a_term_that_is_only_used_is_said_to_be_undefined(start, explainer):
    chat = start(explainer).say("question", "what's a fit note?")

    assert chat.turns[-1].coverage is Coverage.NEAREST
    assert chat.text.startswith("I can't find a definition of “fit note”")


def test_a_claim_with_a_tag_and_no_comma_is_set_beside_its_fact(at):
    assert "2 days" in at("Everyone may take").say("question", "I get 5 days for that right?").text


def test_a_card_defines_its_front(start, load, embed, encoders):
    deck = load("front,back\nlaufen,to run\nwarum,why\nder Hund,the dog\n", "german.csv")
    chat = start(Explainer(deck, embed=embed, encoders=encoders))

    assert chat.say("question", "what does laufen mean?").text.startswith("laufen: to run")


def test_a_sentence_on_the_screen_is_not_said_again_to_someone_who_is_lost(start, explainer):
    assert "Which word or step is unclear?" in start(explainer).say("not_understood").text
