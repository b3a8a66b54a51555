"""Answers from a handbook and a textbook: in their scope, with their figure, from definitions."""

import pytest

from howcome.explainer import Coverage, Explainer, load_topic

HANDBOOK = """# Staff handbook

## Insurance

### Medical

Medical cover is provided through Northwind. The company pays 75% of the premium.

### Dental

Dental cover is provided through Brightline. The company pays 100% of the premium.

## Retirement

Our retirement plan is run by Harbour Trust, which has looked after it since the firm began. The
company matches what you put in, up to 6% of your salary. You can join the 401k plan with your
first pay cheque, and the payroll team will send you the form.

## Family leave

A new child's main carer may stay at home for 16 weeks on full pay, in one piece or in several
parts, as suits the family best. All parental leave must be agreed with your manager in advance.

## Study leave

Study leave is granted for exams. Ask your manager for it.

## Side work

### OK

- Give an occasional talk at a conference.
- Help a charity in your spare time.

### Not OK

- Advertise your side work.
- Consult for a competitor.

## Laptops

Never:

- Leave your laptop in a parked car, even if you will only be away from it for a few minutes.
- Lend your laptop to a relative or a friend, whatever they may say that they need it for.
- Install games or any other software that the help desk has not approved in writing first.
- Connect to a public network in a hotel, a station or an airport without turning on the tunnel.
"""

TEXTBOOK = """# Cells

## Division

- Biologists argued about osmosis and about haploid cells for a long time.
- A cell with one set of chromosomes is called haploid.
  - Defines: haploid
- Sperm and eggs are such cells.
  - Example of: A cell with one set
- A cell with two sets of chromosomes is called diploid.
  - Defines: diploid

## Transport

Osmosis is fast in the kidney, and osmosis matters to every plant.

## Narcolepsy

A person with narcolepsy cannot resist falling asleep at the wrong times of the day.

Generally, narcolepsy is treated using stimulant drugs.

## Key terms

- osmosis: the diffusion of water through a membrane
- active transport: movement across a membrane that costs energy
- passive transport: movement across a membrane that costs none

## Review questions

Which of these is the right order?

1. metaphase, prophase, anaphase
2. anaphase, metaphase, prophase
3. prophase, anaphase, metaphase
4. prophase, metaphase, anaphase

D
"""


@pytest.fixture(scope="module")
def ask(tmp_path_factory, embed, encoders, start):
    explainers = {}

    def reply(notes, question):
        if notes not in explainers:
            path = tmp_path_factory.mktemp("notes") / "notes.md"
            path.write_text(notes)
            explainers[notes] = Explainer(load_topic(path), embed=embed, encoders=encoders)
        chat = start(explainers[notes]).say("question", question)
        return chat.text, chat.turns[-1].coverage

    return reply


@pytest.mark.parametrize(
    ("question", "own", "other"),
    [
        ("how much of the dental premium?", "100%", "75%"),
        ("how much of the medical premium does the company pay?", "75%", "100%"),
    ],
)
def test_an_answer_does_not_mix_sections(ask, question, own, other):
    text, coverage = ask(HANDBOOK, question)
    assert (own in text, other in text, coverage) == (True, False, Coverage.ANSWERED)


@pytest.mark.parametrize(
    ("question", "prohibition", "item"),
    [
        ("can I advertise?", "Not OK", "Advertise your side work."),
        ("what about consulting for a competitor", "Not OK", "Consult for a competitor."),
        ("can I install games on my laptop?", "Never:", "Install games"),
    ],
)
def test_a_prohibition_comes_before_its_item(ask, question, prohibition, item):
    before, found, _ = ask(HANDBOOK, question)[0].partition(item)
    assert found
    assert prohibition in before


@pytest.mark.parametrize(
    ("question", "figure"),
    [("what is the 401k match?", "6%"), ("how long is parental leave?", "16 weeks")],
)
def test_the_figure_is_found_next_to_the_best_match(ask, question, figure):
    assert figure in ask(HANDBOOK, question)[0]


def test_a_reply_without_the_figure_is_not_sure(ask):
    assert ask(HANDBOOK, "how long is study leave?")[1] is not Coverage.ANSWERED


@pytest.mark.parametrize("question", ["is there a gym allowance?", "how long is jury duty leave?"])
def test_a_matter_that_the_document_never_names_gets_no_sure_answer(ask, question):
    assert ask(HANDBOOK, question)[1] is not Coverage.ANSWERED


@pytest.mark.parametrize(
    ("question", "definition"),
    [
        ("What is osmosis?", "diffusion of water"),
        ("define osmossis", "diffusion of water"),
        ("what does haploid mean", "one set of chromosomes"),
        ("what does osmosis mean? you haven't told me yet", "diffusion of water"),
        ("what's osmosis exactly?", "diffusion of water"),
        ("what is narcolepsy?", "cannot resist falling asleep"),
    ],
)
def test_a_term_is_explained_by_its_definition(ask, question, definition):
    text, coverage = ask(TEXTBOOK, question)
    assert (definition in text, coverage) == (True, Coverage.ANSWERED)
    assert "argued" not in text
    assert "kidney" not in text


@pytest.mark.parametrize(
    ("question", "first", "second"),
    [
        ("what's the difference between haploid and diploid?", "one set", "two sets"),
        ("diploid vs haploid", "one set", "two sets"),
        ("How do active and passive transport differ?", "costs energy", "costs none"),
    ],
)
def test_a_difference_gets_both_definitions(ask, question, first, second):
    text, coverage = ask(TEXTBOOK, question)
    assert (first in text, second in text, coverage) == (True, True, Coverage.ANSWERED)


def test_a_difference_says_which_term_is_not_defined(ask):
    text, coverage = ask(TEXTBOOK, "how is haploid different from triploid?")
    assert coverage is Coverage.NEAREST
    assert "can't find a definition of “triploid”" in text
    assert "one set" in text


def test_an_example_is_found_by_the_term_that_it_illustrates(ask):
    assert "Sperm and eggs" in ask(TEXTBOOK, "can you give me an example of haploid?")[0]


def test_no_wrong_option_is_quoted(ask):
    text, _ = ask(TEXTBOOK, "what is the order of prophase, anaphase and metaphase?")
    assert "prophase, metaphase, anaphase" in text
    assert text.count("anaphase") == 1
