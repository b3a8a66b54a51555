"""A key point comes with the text that it needs."""

import pytest

from drivers import chapter

CHAT = "Many people have written to us about `pack`. We are glad that `pack` is so well liked."


def key_text(topic):
    return " ".join(fact.text for fact in topic.key_points)


def manual(*sections):
    """A manual that is long enough to be sifted, and ends with these sections."""
    padding = [(f"History {number}", f"{CHAT}\n\n{CHAT}\n\n{CHAT}") for number in range(6)]
    return "# Pack\n\n" + "".join(f"## {it[0]}\n\n{it[1]}\n\n" for it in (*padding, *sections))


@pytest.mark.parametrize("place", range(4))
def test_a_sentence_that_defines_nothing_is_key_only_with_those_before_it(load, place):
    finding = "Losses had three main causes: hunger, damp and mites."
    paragraph = [
        f"In the {season} the keepers of the valley went round all of their hives once again."
        for season in ("autumn", "winter", "spring")
    ]
    paragraph.insert(place, finding)
    summary = ("Summary", f"In short, {finding.lower()}")

    told = key_text(load(chapter.markdown(("Losses", " ".join(paragraph)), summary)))

    assert all(sentence in told for sentence in paragraph[: place + 1])


def test_an_option_of_a_manual_comes_after_the_paragraphs_that_lead_up_to_it(load):
    opening = "A folder is packed into one archive, which `pack` writes beside it."
    set_up = "Here is a folder with two reports in it:\n\n```\n$ ls reports\nmay.txt june.txt\n```"
    option = "The `--skip` flag leaves out `june.txt`, or any other file that you name."

    told = key_text(load(manual(("Packing", f"{opening}\n\n{set_up}\n\n{option}"))))

    assert [text in told for text in (opening, "$ ls reports", option)] == [True] * 3


def test_a_section_that_only_points_to_an_address_is_not_taught(load):
    pointer = "More scripts can be found at https://example.org/pack. These are for other tools."

    assert "scripts" not in key_text(load(manual(("Other scripts", pointer))))


def test_points_that_are_counted_off_are_key_together(load):
    points = (
        "First, a super is a box that is set above the brood to hold the honey.",
        "Second, the roof keeps out some of the rain.",
        "Third, the floor lets in a little air.",
    )
    topic = load(chapter.markdown(("Parts", "\n\n".join(points))))

    assert [point in key_text(topic) for point in points] == [True] * 3


def test_the_text_after_a_list_of_objectives_is_taught(load):
    objectives = "By the end of this section, you will be able to:\n\n- Name the castes of bees"
    drone = "A drone is a male bee that hatches from an unfertilised egg."

    told = key_text(load(chapter.markdown(("Learning Objectives", f"{objectives}\n\n{drone}"))))

    assert drone in told
    assert "Name the castes" not in told


def test_a_glossarys_entry_is_taught_where_the_body_only_uses_its_term(load):
    use = "Straw skeps are not a good winter cluster."
    entry = "winter cluster: the tight ball in which bees crowd together to keep warm"
    glossary = f"{entry}\n\nnectar: the sweet liquid of flowers"

    topic = load(chapter.markdown(("Cold", use), ("Glossary", glossary)))

    assert [fact.text for fact in topic.key_points if "winter cluster" in fact.terms] == [entry]


def test_lines_without_bullets_stay_with_their_lead_in(load):
    moves = ["`IDLE` -> `BUSY`", "`BUSY` -> `DONE`", "`DONE` -> `IDLE`"]

    topic = load(manual(("Moves", "A worker can make these moves:\n\n" + "\n\n".join(moves))))

    assert [all(move in fact.text for move in moves) for fact in topic.facts][-1]


@pytest.mark.parametrize(
    ("heading", "text"),
    [
        (
            "Think it over",
            "- Explain the difference between swarming and supersedure.\n- Why swarm?",
        ),
        ("Pairs", "1. Match each term with its description.\n\n___ propolis A. a sticky resin"),
        (
            "Notes",
            "1. Meadow Society. “A Count of Swarms.” Hive Report 64, no. 24 (2015): 657-662.",
        ),
        ("Answer Key", "1. D, E, B, A, C\n2. The Society for the Keeping of Bees, or SKB"),
    ],
)
def test_tasks_their_answers_and_citations_are_not_taught(load, heading, text):
    topic = load(chapter.markdown((heading, text)))

    assert [fact for fact in topic.blocks[-1].facts if fact.key] == []


def test_a_footnotes_mark_stays_with_its_sentence(load):
    drone = (
        "A drone is a male bee that hatches from an unfertilised egg in a wide cell of the comb."
    )
    before = (
        "Many keepers have counted the cells of a comb on a long and quiet winter evening at home."
    )

    topic = load(chapter.markdown(("Drones", f"{before}¹ {drone}")))

    assert [fact.text for fact in topic.key_points if "drone" in fact.terms] == [drone]


def test_a_later_sentence_of_a_list_item_is_never_key_without_the_item(load):
    steps = [f"{number}. Rule number {number} holds for every archive." for number in range(1, 10)]
    steps[4] += (
        "\n\n   A **sparse archive** is an archive that stores no runs of zeros."
        " Such an archive cannot be signed by anybody."
    )
    listing = "There are some restrictions on archives:\n\n" + "\n\n".join(steps)

    told = key_text(load(manual(("Restrictions", listing))))

    assert ("sparse archive" in told) <= ("Rule number 5" in told)
