"""A document's sentence, as it reads when it is told without its neighbours."""

import pytest

from howcome.explainer import Fact
from howcome.explainer.language.telling import told_alone


def told(text, *terms):
    return told_alone(Fact("fact", text, source="p. 1", terms=terms))


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("Sleep restores (Roth, 2007).", "Sleep restores."),
        ("Sleep restores (Ito & Li, 2000; Ames et al., 2013a).", "Sleep restores."),
        ("Power is one's will (Weber 1922).", "Power is one's will."),
        ("The cortex (Figure 3.2) folds.", "The cortex folds."),
        ("However, naps are short.", "Naps are short."),
        ("As mentioned earlier, naps are short.", "Naps are short."),
    ],
)
def test_citations_and_links_to_the_sentence_before_are_left_out(written, said):
    assert told(written) == said


@pytest.mark.parametrize(
    "text",
    [
        "Wundt (1832-1920) founded a laboratory.",
        "The law (passed in May, 1964) still holds.",
        "Call `f (Roth, 2007)` to start.",
        "The war ended (May 1945).",
        "For example, naps are short.",
        "However, iOS needs a restart.",
    ],
)
def test_what_carries_meaning_stays(text):
    assert told(text) == text


@pytest.mark.parametrize(
    ("written", "term", "said"),
    [
        ("Genes carry traits, and a gene mutates.", "gene", "**Genes** carry traits, and a gene"),
        ("Use `sort` to sort.", "sort", "Use `sort` to sort."),
        ("See [the gene](http://example.com/gene).", "gene", "See [the gene](http://example.com/"),
    ],
)
def test_a_term_is_set_in_bold_once_and_only_in_prose(written, term, said):
    assert told(written, term).startswith(said)


def test_an_authors_own_sentence_is_told_as_written():
    assert (
        told_alone(Fact("fact", "However, genes vary.", terms=("gene",))) == "However, genes vary."
    )


def test_a_long_output_is_cut_short_and_every_command_stays():
    output = "".join(f"file{number}\n" for number in range(30))

    said = told(f"List them:\n```\n$ ls\n{output}$ pwd\n/home\n```")

    assert said.endswith("file5\n…\n$ pwd\n/home\n```")
