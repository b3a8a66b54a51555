import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from drivers import slack_rules
from howcome.bot.channels.formatting.spans import Span, plain, spans_of
from howcome.bot.channels.formatting.splitting import split
from howcome.bot.channels.slack.blocks import message

PIECES = [
    "a",
    "word",
    "😀",
    " ",
    "\n",
    "\n\n",
    ". ",
    "- ",
    "1. ",
    "`",
    "**",
    "```",
    "|",
    "|-|",
    "[",
    "]",
    "$",
    "$$",
]
MARKDOWN = st.lists(st.sampled_from([*PIECES, "(https://a.org)", "<!here>"]), max_size=40).map(
    "".join
)


@pytest.mark.parametrize(
    ("markdown", "shown"),
    [
        ("Steps:\n3. mix\n4. bake", "Steps:\n3. mix\n4. bake"),
        ("1. mix\n   - flour\n   - eggs\n2. bake", "1. mix\n    • flour\n    • eggs\n2. bake"),
        ("Then:\n3. mix\n   - eggs\n4. bake", "Then:\n3. mix\n    • eggs\n4. bake"),
        ("1. mix\n1. bake\n   for an hour", "1. mix\n2. bake\n   for an hour"),
        ("- ```\n  ls\n  ```\n- run:\n  ```\n  cd\n  ```", "•\nls\n• run:\ncd"),
        ("- one\n- two\nAll clear?", "• one\n• two\n\nAll clear?"),
        ("# 2*3*4 <b>x</b> &lt; C:\\*", "# 2*3*4 <b>x</b> &lt; C:\\*"),
        ("**Pay**\nThe **floor** is 2**3.", "Pay\nThe floor is 2**3."),
        ("See [the rules](rules.md).", "See the rules (rules.md)."),
        ("[x](javascript:go())", "[x](javascript:go())"),
    ],
)
def test_how_markdown_is_shown(markdown, shown):
    assert plain(spans_of(markdown)) == shown


def test_a_bare_address_is_a_link_without_the_punctuation_around_it():
    spans = spans_of("(See https://a.org/Go_(game), or https://b.org/@me.)")

    assert [span.url for span in spans if span.url] == [
        "https://a.org/Go_(game)",
        "https://b.org/@me",
    ]


def test_a_narrow_table_is_aligned():
    table, *_, after = spans_of("| piece | n |\n|---|---|\n| pawn | 16 |\n| a\\|b | 2 |\nClear?")

    assert table == Span("piece  n\n-----  --\npawn   16\na|b    2", "block")
    assert after == Span("Clear?")


def test_a_wide_table_has_a_line_for_each_row():
    far = "any number of squares, along a rank, a file or a diagonal"
    spans = spans_of(f"| piece | moves |\n|---|---|\n| queen | {far} |\n| none | |")

    assert plain(spans) == f"• piece: queen; moves: {far}\n• piece: none"


def test_a_text_is_cut_at_a_paragraph_before_a_sentence():
    pieces = split(spans_of("One two three four.\n\nFive. Six seven eight."), 30)

    assert list(map(plain, pieces)) == ["One two three four.", "Five. Six seven eight."]


@pytest.mark.parametrize(
    ("markdown", "whole"),
    [
        ("$a + b = c + d$", "a + b = c + d"),
        ("`git add -f a b`", "git add -f a b"),
        ("\n```\nx = 1\n\ny = 2\n```\n", "x = 1\n\ny = 2"),
        ("\n$$a &= b \\\\ &= c$$\n", "a = b\n  = c"),
    ],
)
def test_a_formula_or_code_stays_whole_wherever_the_limit_falls(markdown, whole):
    spans = spans_of(f"Some words come before {markdown} and some more come after it.")

    for limit in range(len(whole), 60):
        assert any(whole in plain(piece) for piece in split(spans, limit))


def test_code_that_is_longer_than_a_piece_is_cut_between_lines():
    pieces = split(spans_of("Run:\n```\n" + "x = 1 + 2\n" * 4 + "```"), 25)

    assert list(pieces) == [[Span("Run:")], *[[Span("x = 1 + 2\nx = 1 + 2", "block")]] * 2]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(MARKDOWN, st.integers(20, 60))
def test_splitting_keeps_every_sign_with_its_style_within_the_limit(markdown, limit):
    def signs(spans):
        return [(sign, span.kind) for span in spans for sign in span.text if not sign.isspace()]

    spans = spans_of(markdown)
    pieces = list(split(spans, limit))

    assert [sign for piece in pieces for sign in signs(piece)] == signs(spans)
    for piece in pieces:
        assert 0 < len(plain(piece).strip().encode("utf-16-le")) <= 2 * limit
        shown = slack_rules.displayed(None, message(piece, ()))
        assert ("".join(shown.text.split()), shown.pings) == ("".join(plain(piece).split()), [])
