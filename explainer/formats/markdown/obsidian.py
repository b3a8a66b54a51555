"""What keeps notes in order: tags, Dataview's fields, to-dos and templates."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from howcome.explainer.authoring.passages import Heading, Paragraph, Passage
from howcome.explainer.formats.coverage.ledger import Ledger, Rule
from howcome.explainer.formats.markdown.dialects import VAULT_SETTINGS
from howcome.explainer.formats.markdown.templates import without_code
from howcome.explainer.formats.source import MAX_BYTES
from howcome.explainer.language.sentences import UNBROKEN, leads_in
from howcome.explainer.language.words import FUNCTION_WORDS

TASK_BOX = re.compile(r"^\[[ xX/>-]\](?: |$)")

_TEMPLATE_FOLDERS = {
    "templates.json": "folder",
    "plugins/templater-obsidian/data.json": "templates_folder",
}
_PLACEHOLDER = r"\{\{(?:title|date|time)(?::[^{}\n]*)?\}\}|<%[*_-]? *tp\."
_TO_DO = re.compile(r"\b(to[- ]?dos?|tasks?)\W*$", re.IGNORECASE)

_TAG = r"#(?!(?:[\da-fA-F]{3}){1,2}(?![\w/-]))\d*[^\W\d][\w/-]*+"  # and not a colour
_TAGS = re.compile(rf"{UNBROKEN.pattern}|(?<!\S)(?P<tags>{_TAG}(?: +{_TAG})*+)(?!\S)")
_STOP = re.compile(r"(?<!\.\w)[.!][\"'\u201d\u2019)\]*=]*$")
_SENTENCE = re.compile(r"[*=\[\"\u201c]*(?:[A-Z][a-z]|[AI] )")
_LINE_END = re.compile(r" *(?:\^[\w-]+)?(?:\n|$)")
_NEIGHBOUR = 40  # the characters on either side of a tag that are looked at

_KEY = r"[*_]*\w(?:[\w -]{0,40}\w)?[*_]*"
_VALUE = r"(?:\[\[[^\[\]\n]*\]\]|[^\[\]()\n]){1,500}"
_FIELD = re.compile(rf" *({_KEY})::(?: +(.*)|$)")
_INLINE_FIELD = re.compile(
    rf"{UNBROKEN.pattern}|\[(?P<key>{_KEY}):: (?P<value>{_VALUE})\]"
    rf"|\({_KEY}:: (?P<value_alone>{_VALUE})\)"
)


def template_folders(vault: Path) -> Iterator[Path]:
    """Those that the settings name. Settings that cannot be read name none."""
    for name, key in _TEMPLATE_FOLDERS.items():
        file = vault / VAULT_SETTINGS / name
        if not file.is_file() or file.resolve() != file or file.stat().st_size > MAX_BYTES:
            continue
        try:
            settings = json.loads(file.read_bytes())
        except (OSError, ValueError, RecursionError):
            continue
        folder = settings.get(key) if isinstance(settings, dict) else None
        if isinstance(folder, str):
            yield vault / folder.strip("/ ")


def is_template(note: Path, text: str) -> bool:
    """A placeholder in a sentence is not enough, since a note may be about templates."""
    if not re.search(_PLACEHOLDER, text):
        return False
    is_among_templates = "template" in note.parent.as_posix().casefold()
    lines = without_code(text).split("\n")
    telling = (line for line in lines if is_among_templates or line.startswith("# "))
    return any(re.search(_PLACEHOLDER, line) for line in telling)


def announces_checklist(passage: Passage | None) -> bool:
    """Whether the tasks below it are subject matter, as after "Before take-off:"."""
    if not isinstance(passage, Heading | Paragraph) or _TO_DO.search(passage.text[-_NEIGHBOUR:]):
        return False
    if isinstance(passage, Heading):
        return any(map(str.isalpha, passage.text))  # a daily note has only its date
    return leads_in(passage.text) or passage.text.endswith("?")


def without_tags(written: str, ledger: Ledger, *, in_vault: bool) -> str:
    """A tag that is part of a sentence stays. Outside a vault, `#include` may be no tag at all."""

    def replacement(found: re.Match[str]) -> str:
        before = written[max(0, found.start() - _NEIGHBOUR) : found.start()]
        after = written[found.end() : found.end() + _NEIGHBOUR]
        is_label = found["tags"] and (
            _is_between_sentences(before, after) or (in_vault and _is_at_edge(before, after))
        )
        if not is_label:
            return found[0]
        ledger.leave_out(Rule.MARKUP, found[0])
        return ""

    return _TAGS.sub(replacement, written).strip(" \n")


def _is_between_sentences(before: str, after: str) -> bool:
    follows_stop = not before.strip() or _STOP.search(before.rstrip())
    return bool(follows_stop and (_LINE_END.match(after) or _SENTENCE.match(after.lstrip())))


def _is_at_edge(before: str, after: str) -> bool:
    """At either end of a line, and not tied to it by a word such as "is" or "in"."""
    left, right = before.rpartition("\n")[2].split(), after.partition("\n")[0].split()
    if _LINE_END.match(after):
        return not left or not (left[-1] in FUNCTION_WORDS or left[-1].endswith((":", ",", ".")))
    return not left and not (right and right[0] in FUNCTION_WORDS)


def with_plain_fields(written: str) -> str:
    """`key:: value` as "key: value". A field on a line of its own keeps that line."""
    if "::" not in written:
        return written
    lines = _INLINE_FIELD.sub(_inline_field, written).split("\n")
    for at, line in enumerate(lines):
        if field := _FIELD.fullmatch(line):
            lines[at] = f"{field[1]}: {field[2] or ''}  "
            if at and not lines[at - 1].endswith("\\"):
                lines[at - 1] += "  "  # a line break
    return "\n".join(lines)


def _inline_field(found: re.Match[str]) -> str:
    """Dataview hides the key of a field in round brackets."""
    if found["key"]:
        return f"{found['key']}: {found['value']}"
    return found["value_alone"] or found[0]
