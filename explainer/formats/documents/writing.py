"""Blocks as Markdown. Text that merely looks like markup is escaped."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from urllib.parse import quote

from howcome.explainer.authoring.outline import MAX_CHARACTERS, key_named
from howcome.explainer.formats.coverage.doubts import doubt_mark
from howcome.explainer.formats.documents.blocks import (
    BULLET,
    Block,
    Code,
    Heading,
    Kind,
    Paragraph,
    Span,
    Table,
)

MAX_LIST_DEPTH = 9  # as in Word

_MARKUP = re.compile(
    r"[\\`*\[\]$|]|(?<![^\W_])_|_(?![^\W_])|<(?=\S)|&(?=#?\w+;)"
    r"|(?<=%)%|(?<==)=|(?<=~)~|(?<=:):(?![^:\s])|\{(?=[{%#.:<])|(?<= )[#^]"
)
_LINE_START = re.compile(r"^(\d{1,9}(?=[.)](?: |$))|(?=[-+#>=~:?^]|!(?!\[)))")
_BARE_MARKER = re.compile(r" *\d+\. ")
_LABEL = re.compile(r"^[A-Za-z _]{2,21}(?=: )")
_UNPRINTABLE = re.compile(
    r"[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\ufeff\ud800-\udfff\ufffc\ufffe\uffff]"
)
_WEB_ADDRESS = re.compile(r"https?://|mailto:", re.IGNORECASE)
_AROUND = {
    Kind.SUPERSCRIPT: ("<sup>", "</sup>"),
    Kind.SUBSCRIPT: ("<sub>", "</sub>"),
    Kind.FORMULA: ("$", "$"),
    Kind.DISPLAY_FORMULA: ("$$", "$$"),
}


def write(blocks: Iterable[Block]) -> str:
    """Write blocks as one Markdown text."""
    # An item ends at a blank line that follows its marker.
    spaced = (it + ("\n" if _BARE_MARKER.fullmatch(it) else "\n\n") for it in _passages(blocks))
    return _UNPRINTABLE.sub("", "".join(spaced)).rstrip("\n") + "\n"


def place_mark(place: str) -> str:
    """Write the comment that says on which page, slide or cell the next text stands."""
    return f"<!-- {place} -->"


def fenced(code: str, language: str = "") -> str:
    """A listing too long for one fact is given in parts."""
    code = textwrap.dedent(code.replace("\xa0", " ")).strip("\n").rstrip()
    fence = "`" * max(3, _longest_backticks(code) + 1)
    language = re.sub(r"[^\w+#-]", "", language)
    size = MAX_CHARACTERS // 2
    parts = re.findall(rf"(.{{1,{size}}}$|.{{1,{size}}}\n|.{{{size}}})", code, re.DOTALL)
    return "\n\n".join(f"{fence}{language}\n{part.rstrip()}\n{fence}" for part in parts)


def inline(spans: Iterable[Span], line_break: str = " ") -> str:
    """Write spans as Markdown, with `line_break` between their lines."""
    pieces = [""]
    for target, linked in groupby(spans, key=_link):
        text = ""
        for piece in _pieces(linked):
            # Dollars that touch a digit open or close no formula.
            touches = re.search(r"(\d\$|[^\\]\$[\d$])\Z", text[-2:] + piece[:1])
            text += f" {piece}" if touches else piece
        if target and text.strip():
            pieces[-1] = re.sub(r"!\Z", r"\\!", pieces[-1])  # or the link would be a picture
            text = _linked(text, target)
        pieces.append(text)
    lines = filter(None, map(str.strip, re.sub("  +", " ", "".join(pieces)).split("\n")))
    return line_break.join(_LINE_START.sub(r"\1\\", line) for line in lines)


def _passages(blocks: Iterable[Block]) -> Iterator[str]:
    place, doubt = "", None
    widths: dict[int, int] = {}  # by depth, of the markers of the items that are open
    for block in blocks:
        marker = block.marker if isinstance(block, Paragraph) else ""
        text = _text(block)
        if not (text or marker):
            continue
        depth = min(block.depth, MAX_LIST_DEPTH) if isinstance(block, Paragraph | Code) else 0
        depth = max(depth, bool(marker))
        widths = {at: width for at, width in widths.items() if at <= depth - bool(marker)}
        if doubt != (own := None if isinstance(block, Heading) else block.doubt):
            doubt, widths = own, {}
            yield doubt_mark(doubt)
        if block.place != place and block.place and not widths:
            place = block.place
            yield place_mark(place)
        margin = " " * sum(widths.values())
        if marker:
            marker = marker if re.fullmatch(r"\d{1,9}\.", marker) else BULLET
            widths[depth] = len(marker) + 1
            text = f"{marker} {textwrap.indent(text, ' ' * widths[depth]).lstrip()}"
        yield textwrap.indent(text, margin)


def _text(block: Block) -> str:
    match block:
        case Heading():
            return f"{'#' * min(block.level + 1, 6)} {inline(block.spans)}"
        case Code():
            return fenced(block.text, block.language)
        case Table():
            return _table(block.rows)
        case Paragraph(is_background=True):
            return f"::: background\n{inline(block.spans, '; ')}\n:::"
        case Paragraph():
            text = inline(block.spans, "\\\n")
            # In notes, "Order: ..." is a setting. In a document it is text.
            return _LABEL.sub(lambda label: label[0] + "\\" * bool(key_named(label[0])), text)


def _table(cells: Sequence[Sequence[Sequence[Span]]]) -> str:
    rows = [[re.sub(r"\\?\|", r"\\|", inline(cell)) for cell in row] for row in cells]
    rows = [row for row in rows if any(row)]
    used = sorted({column for row in rows for column, cell in enumerate(row) if cell})
    rows = [[row[column] if column < len(row) else "" for column in used] for row in rows]
    if len(rows) < 2 or len(used) < 2:
        return "\n\n".join(" ".join(row) for row in rows)
    rows.insert(1, ["---"] * len(used))
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _link(span: Span) -> str:
    return span.target if span.kind != Kind.PICTURE and _WEB_ADDRESS.match(span.target) else ""


def _linked(text: str, address: str) -> str:
    before, label, after = text.partition(text.strip())
    if label.replace("\\", "") == address:
        return f"{before}<{_quoted(address)}>{after}"
    return f"{before}[{label}]({_quoted(address)}){after}"


def _pieces(spans: Iterable[Span]) -> Iterator[str]:
    for kind, run in groupby(spans, key=lambda span: span.kind):
        if kind == Kind.PICTURE:
            for span in run:
                description = _escaped(textwrap.shorten(span.text, 300, placeholder="..."))
                yield f"![{description}]({_quoted(span.target)})"
            continue
        text = _UNPRINTABLE.sub("", "".join(span.text for span in run))
        if kind == Kind.TEXT or not text.strip():
            yield _escaped(re.sub(r"[^\S\n]", " ", text))
        else:
            before, content, after = text.partition(text.strip())
            yield " " * bool(before) + _marked(" ".join(content.split()), kind) + " " * bool(after)


def _marked(text: str, kind: Kind) -> str:
    if kind == Kind.CODE:
        ticks = "`" * (_longest_backticks(text) + 1)
        return f"{ticks} {text} {ticks}" if "`" in text else f"`{text}`"
    opening, closing = _AROUND[kind]
    return opening + (text if "$" in opening else _escaped(text)) + closing


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


def _quoted(address: str) -> str:
    return quote(address.strip(), safe="/:?#@!&'+,;=%~", errors="ignore")


def _longest_backticks(text: str) -> int:
    return max(map(len, re.findall("`+", text)), default=0)
