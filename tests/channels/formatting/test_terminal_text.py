"""Messages as a terminal shows them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len

from howcome.bot.channels.formatting.terminal_text import message_text, picture_text
from howcome.service.messages import Image


def shown(markdown, width):
    return message_text(markdown, width, "  ").plain.splitlines()


def test_items_hang_under_their_markers_and_code_is_not_broken():
    text = (
        "1. one two three four\n   ```sh\n   x = 1  +  2  +  3  +  4\n   ```\n"
        "   - five six seven\n1. eight\n   nine\nSource: Sums"
    )

    assert shown(text, 18) == [
        "  1. one two three",
        "     four",
        "       x = 1  +  2  +  3  +  4",
        "      • five six",
        "        seven",
        "  2. eight",
        "     nine",
        "  Source: Sums",
    ]


def test_a_table_has_columns_while_they_fit():
    table = "| tea | heat |\n|---|---|\n| 緑茶 | $80^\\circ$ |\n| black | boiling |\nSource: A | B"

    assert shown(table, 18) == [
        "    tea    heat",
        "    -----  -------",
        "    緑茶   80°",
        "    black  boiling",
        "  Source: A | B",
    ]
    assert shown(table, 17)[:2] == ["  • tea: 緑茶;", "    heat: 80°"]


def test_only_a_last_line_below_an_answer_is_a_quiet_source():
    def dimmed(markdown):
        text = message_text(markdown, 40, "")
        return [text.plain[span.start : span.end] for span in text.spans if span.style == "dim"]

    assert dimmed("Source: a spring\nSource: Page 2\n") == ["Source: Page 2"]
    assert dimmed("Source: a spring") == dimmed("A river.\nSource: a spring\nMouth: a bay") == []


def test_a_link_shows_its_whole_address():
    assert shown("See [`git`](https://example.org/a-long-address) or `man git`.", 20) == [
        "  See git",
        "  (https://example.org/a-long-address)",
        "  or `man git`.",
    ]


def test_a_document_cannot_send_control_codes():
    assert shown("a\x1b]0;title\x07\x9b2Jb", 40) == ["  a]0;title2Jb"]


@pytest.mark.parametrize(
    ("drawing", "lines"),
    [
        ("+-+\n+-+", ["    +-+", "    +-+"]),
        ("A pot", ["  Picture: A pot", "  /tea/pot.png"]),
        ("", ["  Picture:", "  /tea/pot.png"]),
    ],
)
def test_a_picture_is_drawn_or_named(drawing, lines):
    assert picture_text(Image("/tea/pot.png", drawing), 40, "  ").plain.splitlines() == lines


@settings(derandomize=True, deadline=None, database=None)
@given(st.text("ab 茶\n", max_size=80), st.integers(8, 30))
def test_prose_keeps_every_sign_within_the_width(text, width):
    lines = shown(text, width)

    assert "".join("".join(lines).split()) == "".join(text.split())
    assert all(cell_len(line) <= width for line in lines)
