"""Writes a chat text as Markdown from which the reader gets the very same text."""

import re
from collections.abc import Iterator

from howcome.explainer.authoring.outline import Problems, UnreadableError
from howcome.explainer.authoring.passages import Code, Heading, List, Passage, text_of
from howcome.explainer.formats.coverage.ledger import Ledger
from howcome.explainer.formats.markdown import labels
from howcome.explainer.formats.markdown.dialects import Dialect
from howcome.explainer.formats.markdown.document import VERBATIM, Document
from howcome.explainer.formats.markdown.syntax import block_parser
from howcome.explainer.formats.markdown.templates import without_templates
from howcome.explainer.language.sentences import UNBROKEN

_ANY_DIALECT = Dialect(is_vault=True, is_site=True, is_mdx=True)  # a draft may be kept anywhere
_PLAIN = re.compile(r"(?!import )[^\W\d_](?:[^\W_]|[ ,.;?!'\"()/-])*")
_MARKUP = re.compile(r"[\\`*_\[\]<>{}$%=~^&#|:!+]")
_BULLET = re.compile(r" *(?:(?:-|\d+\.) )?")
_FENCE = re.compile(r" *(?:(?:-|\d+\.) )?(`{3,})[^`]*|\s*(\$\$)")


def as_item(text: str, label: str = "") -> str:
    """As the content of a bullet, with no more escapes than it needs."""
    lead = f"{label}: " if label else ""
    if _PLAIN.fullmatch(text):
        return lead + text
    gap = "\n" if label and (_starts_block(text) or "\n" in text) else ""
    whole = lead.rstrip() + gap + text if gap else lead + text
    for written in (_laid_out(text, escapes) for escapes in range(3)):
        written = lead.rstrip() + 2 * gap + written if gap else lead + written
        if _reads_as(written, whole):
            return written
    verbatim = Code(0, text, VERBATIM).text
    return f"{label}:\n{verbatim}" if label else verbatim


def as_heading(text: str) -> str:
    """Escape a text as little as is needed for it to read back as the same heading."""
    text = " ".join(text.split())
    for written in (text, _escaped(text, 1)):
        if parsed(f"# {written}\n# {written}") == [Heading(1, text, 1), Heading(2, text, 1)]:
            return written
    return escaped(text)


def escaped(text: str) -> str:
    """Put a backslash before every sign that could be markup."""
    return _MARKUP.sub(r"\\\g<0>", text)


def bullet(content: str) -> str:
    """Write content as an item of a list, with its further lines indented."""
    return "- " + re.sub(r"\n(?=.)", "\n  ", content)


def parsed(markdown: str) -> list[Passage]:
    """Return the passages that Markdown reads back as, or none if it is refused."""
    try:
        text = without_templates(markdown, _ANY_DIALECT, Ledger(), Problems())
        return Document(lambda *_: None, _ANY_DIALECT, Ledger()).parse(text, block_parser())
    except UnreadableError:
        return []


def _reads_as(written: str, text: str) -> bool:
    """It is read twice in a row, which shows a mark that would pair with one in another bullet."""
    match parsed(f"{bullet(written)}\n{bullet(written)}"):
        case [List(items=[_, _] as items)]:
            return all(text_of(labels.with_notes(item).passages) == text for item in items)
    return False


def _starts_block(text: str) -> bool:
    return text.startswith(("```", "$$", "|", "- ", " "))


def _laid_out(text: str, escapes: int) -> str:
    """In a message each line break shows, while Markdown needs a gap or a backslash for it."""
    written, previous = "", ""
    for kind, line in _kinds(text):
        if kind in ("item", "prose"):
            margin = _BULLET.match(line)
            start = margin.end() if margin else 0
            line = line[:start] + _escaped(line[start:], escapes)
        if not previous:
            gap = ""
        elif kind == previous == "prose":
            gap = "\\\n"
        else:
            is_tight = kind in ("item", "code") or previous == "code" or kind == previous
            gap = "\n" if is_tight and (kind == previous or previous != "row") else "\n\n"
        written, previous = written + gap + line, kind
    return written


def _kinds(text: str) -> Iterator[tuple[str, str]]:
    fence = ""
    for line in text.split("\n"):
        if fence:
            yield "code", line
            fence = "" if line.strip() == fence else fence
        elif opening := _FENCE.fullmatch(line):
            yield "code", line
            fence = opening[1] or opening[2]
        elif re.match(r" *(-|\d+\.) |$", line):
            yield "item", line
        else:
            yield "row" if line.lstrip().startswith("|") else "prose", line


def _escaped(line: str, escapes: int) -> str:
    """With no escapes, with some around code, formulas and links, or with all."""
    if escapes != 1:
        return escaped(line) if escapes else line
    pieces, end = [], 0
    for span in UNBROKEN.finditer(line):
        pieces += [escaped(line[end : span.start()]), span[0]]
        end = span.end()
    return "".join([*pieces, escaped(line[end:])])
