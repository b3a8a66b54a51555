"""Which facts of a document become its key points."""

import random

import pytest

from drivers import chapter
from howcome.explainer.language.scope import with_scope
from howcome.explainer.topic import Role


def key_text(topic):
    return " ".join(fact.text for fact in topic.key_points)


def fact_with(topic, words):
    (fact,) = [fact for fact in topic.facts if words in fact.text]
    return fact


def test_definitions_are_key_and_name_their_terms(load):
    topic = load(chapter.markdown())

    for term, sentence in chapter.DEFINITIONS.items():
        fact = fact_with(topic, sentence)
        assert fact.key
        assert term in fact.terms


def test_small_talk_is_not_key(load):
    told = key_text(load(chapter.markdown()))

    assert [sentence for sentence in chapter.SMALL_TALK if sentence in told] == []


def test_other_facts_become_details_and_examples_of_the_key_point_that_they_are_about(load):
    topic = load(
        "# Bees\n\nKey points: marked\n\n"
        "- Propolis is a sticky resin.\n  - Key: yes\n"
        "- Wax is made by young workers.\n  - Key: yes\n"
        "- Propolis leaves brown stains.\n"
        "- For example, white gloves turn brown in a week.\n"
    )

    propolis, _, *others = topic.facts

    assert [(fact.role, fact.supports) for fact in others] == [
        (Role.DETAIL, propolis.id),
        (Role.EXAMPLE, propolis.id),
    ]


def test_a_short_text_is_key_throughout(load):
    topic = load(f"## Spring\n\n{chapter.SECTIONS[2][1]}")

    assert topic.key_points == topic.facts


def test_notes_with_one_statement_a_bullet_are_key_throughout(load):
    bullets = (f"- Hive {number} stands in the orchard by the gate." for number in range(60))

    assert len(load("\n".join(bullets)).key_points) == 60


def test_thanks_an_address_and_references_of_a_manual_are_never_key(load):
    topic = load(
        chapter.markdown(
            (
                "About the program",
                "We are grateful to Ines Okafor, who wrote the first version of the parser.\n\n"
                "Send corrections to hive-help@example.org.\n\n"
                "See https://example.org/hive for the latest release.\n\n"
                "The function `weigh()` returns the mass of a hive in kilograms.",
            ),
            ("References", "Okafor, I. (2011). The counting of bees. Meadow Press, Leeds."),
        )
    )

    told = key_text(topic)
    assert "`weigh()` returns" in told
    assert [word for word in ("Okafor", "example.org", "Meadow") if word in told] == []


def test_a_worked_example_with_prices_is_not_asked_for_its_incidental_figure(load):
    topic = load(
        chapter.markdown(
            (
                "Selling honey",
                "The break-even point is the number of jars at which income equals cost.\n\n"
                "Suppose a jar sells for $6 at the market.\n\n"
                "The keeper earns $240 at point B. The stall costs $30 a day, and the labels "
                "cost $12 for a roll.",
            )
        )
    )

    answers = {question.answer for question in topic.question_by_id.values()}
    assert "break-even point" in answers
    assert answers.isdisjoint({"6", "240", "30", "12"})


def test_an_entitlement_is_key_even_if_it_mentions_study(load):
    rule = "Each employee has a budget of $900 a year for books, courses and private study."
    topic = load(chapter.markdown(("Learning", f"{chapter.SECTIONS[0][1]}\n\n{rule}")))

    assert "900" in {question.answer for question in topic.question_by_id.values()}


def test_a_key_point_that_points_back_comes_with_what_it_points_at(load):
    before = "On cold nights the workers crowd into a tight ball around the queen and shiver."
    naming = "The name that keepers give to this is clustering, which is a way to keep warm."
    padding = "Some people may find it hard to believe that so much goes on in there at night."
    topic = load(chapter.markdown(("Winter", f"{padding} {before}\n\n{naming}")))

    fact = fact_with(topic, "clustering")

    assert fact.key
    assert before in with_scope(fact)


@pytest.mark.parametrize(
    "fragment",
    [
        "which is a tool that is called a smoker and that calms the colony.",
        "A smoker is a tool that calms the colony, and it is lit with the",
    ],
)
def test_half_a_sentence_is_never_key(load, fragment):
    assert not fact_with(load(chapter.markdown(("Tools", fragment))), "smoker").key


def test_a_lead_in_is_key_only_with_all_of_its_list(load):
    steps = [
        "Light the smoker well before you go near, and wait until it gives a cool white smoke.",
        "Lift the roof gently from behind, and lay it upside down on the grass beside the stand.",
        "Take out the outermost frame first, so that there is room to move all of the others.",
        "Put each frame back the same way round, and close up before the brood can get cold.",
    ]
    listing = "\n".join(f"{number}. {step}" for number, step in enumerate(steps, 1))
    filler = [(f"More {number}", text) for number, (_, text) in enumerate(chapter.SECTIONS)]
    topic = load(chapter.markdown(*filler, ("Visits", f"You must take four steps:\n\n{listing}")))

    assert [fact_with(topic, step).key for step in steps] == [True] * 4


def test_a_story_about_an_invented_person_is_not_key(load):
    story = (
        "Tamsin is a keeper who lost her hives to a flood in the valley one winter.\n\n"
        "Tamsin is the kind of person who starts again, so she buys two new colonies.\n\n"
        "A nucleus is a small colony that is raised from a few frames of a larger one."
    )

    told = key_text(load(chapter.markdown(("Starting again", story))))

    assert "A nucleus is" in told
    assert "Tamsin" not in told


@pytest.mark.parametrize("seed", range(8))
def test_of_any_prose_some_is_key_and_all_that_is_asked_or_supported_is_key(load, seed):
    rng = random.Random(seed)
    pool = [f"{part.rstrip('.')}." for _, text in chapter.SECTIONS for part in text.split(". ")]
    paragraphs = [" ".join(rng.sample(pool, rng.randint(2, 5))) for _ in range(rng.randint(8, 16))]
    sections = [f"## Part {number}\n\n{text}" for number, text in enumerate(paragraphs)]

    topic = load("\n\n".join(sections))

    key = {fact.id for fact in topic.key_points}
    assert 0 < len(key) < len(topic.facts)
    assert {question.fact for question in topic.question_by_id.values()} <= key
    assert {fact.supports for fact in topic.facts if fact.supports} <= key
    whole = " ".join(fact.text for fact in topic.facts)
    assert whole.split() == " ".join(paragraphs).split()


def test_a_caption_is_background(load):
    caption = "Figure 2 Brood Comb. A cell for one larva is called a cradle. (credit: a beekeeper)"

    assert not fact_with(load(f"{chapter.markdown()}\n\n{caption}"), "cradle").key


def test_a_manual_teaches_each_option_with_the_rest_of_its_paragraph(load):
    options = {"deep": "nested folders", "dry": "the changes", "slow": "large files"}
    chat = "Many people have written to us about `pack`. We are glad that `pack` is so well liked."
    sections = (
        f"## On {thing}\n\n{chat} It began as a small script. The name came much later.\n\n"
        f"Sooner or later {thing} get in the way of `pack`. The `--{name}` flag makes `pack` "
        f"list {thing} before it starts.\n\n{chat}\n\n"
        for name, thing in options.items()
    )

    told = key_text(load("# Pack\n\n" + "".join(sections)))

    assert all(f"`--{it}`" in told and f"later {options[it]}" in told for it in options)


def test_a_description_keeps_the_name_that_stands_above_it(load):
    state = "`PARKED` (30)\n\nThe worker must wait 5 seconds before it may take another job."
    topic = load(f"{chapter.markdown()}\n\n## States\n\n{state}")

    assert "PARKED" in with_scope(fact_with(topic, "must wait 5 seconds"))
