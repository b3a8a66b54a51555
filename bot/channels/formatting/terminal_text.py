"""A message as a terminal's lines. Code and addresses are never broken, to be copied whole."""

import re
import textwrap
from collections.abc import Iterator, Sequence

from rich.cells import cell_len, chop_cells
from rich.text import Text

from howcome.bot.channels.formatting.labels import description_in
from howcome.bot.channels.formatting.spans import Line, Span, lines_of
from howcome.service.messages import Image
from howcome.service.phrases import say

CODE_STYLE = "yellow"

_STYLES = {"source": "dim", "bold": "bold"}
_BLOCK_INDENT = "  "
_WORD = re.compile(r" *[^ ]+")
# A document's text must not move the cursor or set the window's title.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def message_text(markdown: str, width: int, margin: str) -> Text:
    """Render a message for a terminal of this width."""
    lines = lines_of(printable(markdown), table_width=width - len(margin + _BLOCK_INDENT))
    return Text("\n").join(text for line in lines for text in _laid_out(line, width, margin))


def picture_text(image: Image, width: int, margin: str) -> Text:
    """Its drawing, or else its description and its file."""
    drawing = printable(image.drawing)
    description = description_in(drawing)
    if drawing.strip() and not description:
        return Text(textwrap.indent(drawing, margin + _BLOCK_INDENT))
    caption = Text(f"{say('picture_title')}: {description}".rstrip())
    path = Text(margin + printable(image.path), style="dim")
    return Text("\n").join([*_filled(caption, width, margin, margin), path])


def printable(text: str) -> str:
    """Remove the control codes that a terminal would obey."""
    return _CONTROL.sub("", text)


def _laid_out(line: Line, width: int, margin: str) -> Iterator[Text]:
    first, hanging = margin + line.lead, margin + " " * len(line.lead)
    if line.is_block:
        for number, row in enumerate(line.spans[0].text.expandtabs(4).split("\n")):
            lead = (hanging if number else first) + _BLOCK_INDENT
            yield Text.assemble(lead, (row, CODE_STYLE)) if row else Text()
    elif line.spans or line.lead.strip():
        yield from _filled(_styled(line.spans), width, first, hanging)
    else:
        yield Text()


def _styled(spans: Sequence[Span]) -> Text:
    """Backticks stay, since a pipe or a plain terminal shows no colour."""
    text = Text()
    for span in spans:
        if span.kind == "code":
            text.append(f"`{span.text}`", CODE_STYLE)
        else:
            text.append(span.text, _STYLES.get(span.kind))
        if span.url and span.url != span.text:
            text.append(f" ({span.url})")
    return text


def _filled(text: Text, width: int, first: str, hanging: str) -> Iterator[Text]:
    room = max(width - len(hanging), width // 2, 2)
    for number, line in enumerate(text.divide(list(_breaks(text.plain, room)))):
        line.rstrip()
        yield Text(hanging if number else first) + line


def _breaks(text: str, room: int) -> Iterator[int]:
    """Where each further line starts."""
    used = 0
    for match in _WORD.finditer(text):
        used += cell_len(match[0])
        if used <= room:
            continue
        word = match[0].lstrip(" ")
        start = match.end() - len(word)
        for piece in [word] if "://" in word else chop_cells(word, room):
            if start:
                yield start
            start += len(piece)
            used = cell_len(piece)
