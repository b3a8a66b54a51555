"""Directives: the boxes, tabs and exercises that each dialect marks in its own way."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from howcome.explainer.authoring.passages import (
    Directive,
    Heading,
    List,
    Paragraph,
    Passage,
)
from howcome.explainer.formats.markdown.templates import attribute
from howcome.explainer.language.sentences import is_finished

EXERCISES = ("exercise", "challenge")
SOLUTIONS = ("solution", "answer")
# About the lesson or the site, and not about the subject.
UNTAUGHT = (
    *("objectives", "questions", "instructor", "notes", "hidden", "comment", "meta", "raw"),
    *("toctree", "contents", "index", "include", "literalinclude", "bibliography", "eval-rst"),
    *("dataview", "dataviewjs", "query"),
)
_WARNINGS = ("warning", "caution", "danger")

_HEADER = re.compile(
    r"\{(?P<myst>[\w:-]+)\}(?P<argument>.*)|\{[^{}]*?\.(?P<pandoc>[\w-]+).*"
    r"|(?P<word>[\w-]+)(?P<rest>[\s\[|].*)?"
)


def name_and_title(header: str) -> tuple[str, str]:
    """From `{note} Title`, `{.note title="Title"}`, `note[Title]` or `note "Title"`."""
    found = _HEADER.fullmatch(header.strip())
    if not found:
        return "", ""
    name = found["myst"] or found["pandoc"] or found["word"]
    rest = found["argument"] or found["rest"] or ""
    quoted = re.search(r'"(.*)"|^\[(.*)\]', rest)
    if name == "html":  # what follows is a selector
        return name, ""
    title = attribute("title", header) or (quoted[1] or quoted[2] or "" if quoted else rest)
    return name.lower().removeprefix("callout-").removeprefix("prf:"), title.strip(" |")


def directive(line: int, name: str, title: str, passages: Sequence[Passage]) -> Directive:
    """Its only heading is its title. A box with the title "Solution" is one, by any name."""
    headings = [passage for passage in passages if isinstance(passage, Heading)]
    if len(headings) == 1 and passages[0] is headings[0]:
        title, passages = headings[0].text, passages[1:]
    if kind := kind_of_title(title):
        name = kind
    return Directive(line, name, title, passages)


def kind_of_title(title: str) -> str:
    """Whether a title announces an "exercise" or a "solution"."""
    if re.fullmatch(rf"(?i)(show |see )?({'|'.join(SOLUTIONS)})( to .*|[\s\d.:]*)", title):
        return SOLUTIONS[0]
    is_exercise = re.match(rf"(?i)({'|'.join(EXERCISES)})( ?[\d:]|$)", title)
    return EXERCISES[0] if is_exercise else ""


def unboxed(passages: Sequence[Passage]) -> Iterator[Passage]:
    """With the content of each directive in its place, led by its title."""
    for passage in passages:
        match passage:
            case Directive(name=name) if name in UNTAUGHT:
                continue
            case Directive():
                yield from _titled(passage, list(unboxed(passage.passages)))
            case List():
                items = [replace(it, passages=list(unboxed(it.passages))) for it in passage.items]
                yield replace(passage, items=items)
            case _:
                yield passage


def _titled(box: Directive, content: list[Passage]) -> list[Passage]:
    title = box.title or (box.name.capitalize() if box.name in _WARNINGS else "")
    if not title or (content and content[0].text.startswith(title)):
        return content
    if not content:
        return [Paragraph(box.line, title)] if is_finished(title) else []
    label = title if is_finished(title) else f"{title.rstrip(':')}:"
    first, *rest = content
    if isinstance(first, Paragraph) and first.text:
        return [replace(first, text=f"{label} {first.text}", written=""), *rest]
    return [Paragraph(box.line, label), *content] if not isinstance(first, Heading) else content
