"""What is a formula in a message, and what stays text."""

import pytest

from howcome.bot.channels.formatting.labels import description_in, labels_of
from howcome.bot.channels.formatting.spans import Span, plain, spans_of


@pytest.mark.parametrize(
    "text",
    [
        "It costs $5 and $6, or $5-$10, or US$7/US$8.",
        "It costs 5$ and 6$, which is 2*3*4 too much.",
        "Type $ git status, then $ git log.",
        "Look in $HOME or $PATH.",
        'Use $HOME/$USER, "$a" or "$b", ${A}${B}, $foo$bar and $(pwd)/$name.',
        "$$ is the shell's own process.\nSo is $BASHPID.",
    ],
)
def test_prices_and_shell_variables_stay_text(text):
    assert plain(spans_of(text)) == text


@pytest.mark.parametrize(
    ("markdown", "shown"),
    [
        (
            r"The $n$th, the $(n+1)$th, H$_2$O and 5 $\mu$m.",
            "The nth, the (n + 1)th, H₂O and 5 μm.",
        ),
        (r"10$^{-3}$ and 2$\pi$", "10⁻³ and 2π"),
        (r"\$x\$ is no formula.", "$x$ is no formula."),
        ("Pay $5 or run `echo a$` and `$x^2$`.", "Pay $5 or run echo a$ and $x^2$."),
        ("So $$x^2$$ holds.", "So \nx²\nholds."),
        ("It is\n$$\na\n\n+ b\n$$\nSource: Sums", "It is\n\na + b\nSource: Sums"),
        ("It is $$\na\n$$\nand\n$$\nb\n$$", "It is \na\nand\n\nb"),
        ("$$a$$ and $$b$$", "a\nand \nb"),
        ("1. Add:\n   $$\n   a\n   + b\n   $$\n2. Stop.", "1. Add:\na + b\n2. Stop."),
        ("| a |\n|---|\n| $\\\\|x\\\\|$ |", "a\n---\n‖x‖"),
    ],
)
def test_formulas_are_found_wherever_they_stand(markdown, shown):
    assert plain(spans_of(markdown)) == shown


def test_a_faulty_formula_is_shown_as_its_source():
    assert spans_of(r"See $\frac{a$.") == [Span("See "), Span(r"$\frac{a$", "code"), Span(".")]


def test_labels_are_plain_lines_that_differ():
    titles = ["$A^2$", "$$a^2$$", "`git add -f`", "1. e4"]

    assert labels_of(titles) == ["A²", "a²", "git add -f", "1. e4"]
    assert labels_of(["x", "`x`"]) == ["x", "`x`"]


def test_only_a_drawing_of_one_line_is_a_description():
    assert list(map(description_in, ["A plot of $x^2$\n", "+-+\n+-+", " "])) == [
        "A plot of x²",
        "",
        "",
    ]
