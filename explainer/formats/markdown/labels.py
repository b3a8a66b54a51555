"""What an author says of a fact, a block or the topic, in lines such as "Example: ..."."""

import re
from contextlib import suppress
from dataclasses import replace

from yaml import MappingNode

from howcome.explainer.authoring.names import plain
from howcome.explainer.authoring.outline import (
    CHOICES,
    KEYS,
    Entry,
    Place,
    Problems,
    UnreadableError,
    key_named,
)
from howcome.explainer.authoring.passages import (
    Item,
    List,
    Paragraph,
    Passage,
    pictures_in,
    text_of,
)
from howcome.explainer.formats import yaml_notes

_FRONT_MATTER = re.compile(
    r"\A\s*(?:---[ \t]*\n(?P<yaml>(?:#[^\n]*\n|\n)*[\w\"'-][\w\"' -]*:.*?\n|)(?:---|\.\.\.)"
    r"|\+\+\+[ \t]*\n(?P<toml>.*?\n)\+\+\+)[ \t]*$",
    re.DOTALL | re.MULTILINE,
)
_UNPUBLISHED = re.compile(
    r"""(?im)^["']?(?:draft["']? *[:=] *["']?(?:true|yes|on)"""
    r"""|publish(?:ed)?["']? *[:=] *["']?(?:false|no|off))\b"""
)
_LABELLED = re.compile(r"([A-Za-z][A-Za-z _]{1,20}):(?:\n|\s+)(.+)", re.DOTALL)
_ESCAPED_LABEL = re.compile(r"[^:\n]*\\:")
_LIKE = re.compile(r"Like ([^:\n]{1,60}):\s+(.+)", re.DOTALL | re.IGNORECASE)
SETTINGS = ("id", "chapter", "after", "summary", "order", "alias", "gap_questions", "key_points")


def front_matter(text: str) -> tuple[Entry, str]:
    """The topic as far as the front matter tells of it, and the text with those lines emptied.

    Most of it is meant for other tools, so what a topic cannot use passes without a word.
    """
    outline = Entry("topic", "")
    front = _FRONT_MATTER.match(text)
    if not front:
        return outline, text
    if title := re.search(r"""(?m)^title *= *["'](.*)["']""", front["toml"] or ""):
        outline.text = title[1]
    with suppress(UnreadableError):
        if front["yaml"] and isinstance(
            node := yaml_notes.compose("\n" + front["yaml"]), MappingNode
        ):
            outline = yaml_notes.entry_of("topic", node, Problems())
            outline.children = [child for child in outline.children if _is_setting(child)]
    return outline, "\n" * front[0].count("\n") + text[front.end() :]


def is_unpublished(text: str) -> bool:
    """Tell whether the front matter keeps a note off its site."""
    front = _FRONT_MATTER.match(text)
    return bool(front and _UNPUBLISHED.search(front[0]))


def _is_setting(entry: Entry) -> bool:
    """Site generators use `order` for a page's number, and `aliases` for its old addresses."""
    is_foreign = re.fullmatch(r"[-\d.]+|\S*/\S*", entry.text) or _is_ordinary_text(entry)
    return entry.key in SETTINGS and not is_foreign


def settings(passage: Passage, kind: str) -> list[Entry]:
    """The lines of a paragraph that holds only such as "Order: strict"."""
    if not isinstance(passage, Paragraph):
        return []
    lines = enumerate(passage.written.splitlines(), start=passage.line)
    found = [_note(line, kind, Place(number)) for number, line in lines]
    are_all = all(setting and setting.key in SETTINGS for setting in found)
    return list(filter(None, found)) if are_all else []


def with_notes(item: Item, kind: str = "fact") -> Item:
    """The item with its labelled bullets as notes."""
    passages: list[Passage] = []
    notes: list[Entry] = []
    for passage in item.passages:
        if not isinstance(passage, List):
            passages.append(passage)
            continue
        unlabelled = []
        for bullet in passage.items:
            if not _add_note(bullet, kind, notes):
                unlabelled.append(bullet)
            elif pictures := tuple(pictures_in(bullet.passages)):
                passages.append(Paragraph(bullet.line, "", pictures))
        passages += [replace(passage, items=unlabelled)] if unlabelled else []
    return replace(item, passages=passages, notes=tuple(notes))


def _add_note(bullet: Item, kind: str, notes: list[Entry]) -> bool:
    """A question's answer may stand under it or beside it."""
    first, place = bullet.passages[0], Place(bullet.line)
    if isinstance(first, Paragraph) and _ESCAPED_LABEL.match(first.written):
        return False
    questions = [note for note in notes if note.key == "question"]
    owners = [(kind, notes), *(("question", question.children) for question in questions[-1:])]
    for owner, siblings in owners:
        if labelled := _note(text_of(bullet.passages), owner, place):
            inner = with_notes(bullet, labelled.key)
            if note := _note(text_of(inner.passages), owner, place):
                note.children += inner.notes
                siblings.append(note)
                return True
    return False


def _note(text: str, kind: str, place: Place) -> Entry | None:
    if kind == "fact" and (like := _LIKE.fullmatch(text)):
        return Entry("comparison", like[2], place, [Entry("familiar", like[1], place)])
    labelled = _LABELLED.fullmatch(text)
    if not labelled:
        return None
    key = key_named(labelled[1])
    if key is None or key not in KEYS.get(kind, ()):
        return None
    entry = Entry(key, labelled[2], place)
    return None if _is_ordinary_text(entry) else entry


def _is_ordinary_text(entry: Entry) -> bool:
    """Documents use these words too, as in "Key: the name of the setting"."""
    return entry.key in ("key", "key_points") and plain(entry.text) not in CHOICES[entry.key]
