"""YAML. It is read as nodes, so that every value is text (`no`, `1.10`) and has a line."""

from collections.abc import Iterator
from typing import TypeAlias

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from howcome.explainer.authoring.outline import (
    KEYS,
    Entry,
    Place,
    Problems,
    UnreadableError,
    excerpt,
    key_named,
)
from howcome.explainer.formats.source import Source, limit_depth, limit_expansion

NODE_BYTES = 64  # what a node counts for in the limit on expansion, besides its text

_Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_Dumper = getattr(yaml, "CSafeDumper", yaml.SafeDumper)

# An entry's own text is written under the first of these that fits it, and read under any.
_TEXT_KEYS = {"topic": "title", "block": "title", "picture": "file", "subject": "name"}
_SINGLE = {"id", "summary", "order", "gap_questions", "complexity", "essential", "source"}
_SINGLE |= {"subject", "triple", "tests", "answer", "reason", "familiar", "drawing", "pronoun"}
_SINGLE |= {"chapter", "key_points", "scope", "key", "detail_of", "example_of"}
_UNCOUNTED = {"after", "requires", "background", "asked_as", "wrong", "also_right", "also_wrong"}
_UNCOUNTED |= {"defines"}

_Written: TypeAlias = "str | list[_Written] | dict[str, _Written]"


def read(source: Source) -> Entry:
    """Read notes in YAML as an outline."""
    root = compose(source.text())
    for node in _values(root):
        source.ledger.show(_place(node), node.value)
    if isinstance(root, SequenceNode):
        return Entry("topic", "", children=list(_entries("block", root, source.findings)))
    if not isinstance(root, MappingNode):
        raise UnreadableError("expected 'title:' and 'blocks:'", line=1)
    return entry_of("topic", root, source.findings)


def write(outline: Entry) -> str:
    """Write an outline as YAML."""
    return yaml.dump(_written(outline), Dumper=_Dumper, sort_keys=False, allow_unicode=True)


def compose(text: str) -> Node | None:
    """Parse YAML into nodes within the limits, or say where it is wrong."""
    try:
        _keep_limits(text)
        node: Node | None = yaml.compose(text, _Loader)
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        cause = f"{error.problem}; indent with spaces, and put text with ': ' in quotes"
        raise UnreadableError(cause, mark.line + 1 if mark else 0) from error
    except yaml.YAMLError as error:
        raise UnreadableError(str(error).splitlines()[0]) from error
    return node


def entry_of(key: str, node: Node, findings: Problems) -> Entry:
    """Turn a YAML node into an entry with the given key."""
    entry = Entry(key, "", _place(node))
    if isinstance(node, ScalarNode):
        entry.text = node.value
    elif isinstance(node, SequenceNode):
        findings.error(entry.place, f"a {key} cannot be a list; if it is text, put it in quotes")
    elif sentence := _sentence_with_colon(key, node):
        entry.text = sentence
    else:
        for label, value in _pairs(node):
            _add(entry, label, value, findings)
    return entry


def _add(entry: Entry, label: Node, value: Node, findings: Problems) -> None:
    key = key_named(str(label.value))
    if _names_text(key, entry.key) and isinstance(value, ScalarNode):
        entry.text = value.value
    elif _names_text(key, entry.key):
        findings.error(_place(value), f"the {key} must be text; put it in quotes")
    elif key and key in KEYS.get(entry.key, ()):
        entry.children += _entries(key, value, findings)
    elif entry.key == "block" and not entry.text and isinstance(value, SequenceNode):
        entry.text = str(label.value)
        entry.children += _entries("fact", value, findings)
    else:
        name = excerpt(str(label.value))
        findings.warn(_place(label), f"a {entry.key} has no {name}; it is ignored")


def _entries(key: str, node: Node, findings: Problems) -> Iterator[Entry]:
    if isinstance(node, SequenceNode):
        yield from (entry_of(key, item, findings) for item in node.value)
    elif key == "block" and isinstance(node, MappingNode) and not _has_text(key, node):
        for title, body in _pairs(node):
            if isinstance(body, MappingNode):
                children = entry_of(key, body, findings).children
            else:
                children = list(_entries("fact", body, findings))
            yield Entry(key, str(title.value), _place(title), children)
    else:
        yield entry_of(key, node, findings)


def _values(root: Node | None) -> Iterator[Node]:
    """Yield the texts, but for those under labels that a topic never has and is warned of."""
    if isinstance(root, ScalarNode):
        yield root
    elif isinstance(root, SequenceNode):
        yield from (node for item in root.value for node in _values(item))
    elif root:
        known = (value for label, value in _pairs(root) if _may_hold_text(label, value))
        yield from (node for value in known for node in _values(value))


def _may_hold_text(label: Node, value: Node) -> bool:
    return bool(key_named(label.value)) or not isinstance(value, ScalarNode)


def _pairs(node: Node) -> Iterator[tuple[Node, Node]]:
    for label, value in node.value:
        if label.value == "<<" and isinstance(value, MappingNode):
            yield from _pairs(value)
        elif isinstance(label, ScalarNode):
            yield label, value
        else:
            raise UnreadableError("text with braces must be in quotes", _place(label).line)


def _names_text(key: str | None, kind: str) -> bool:
    return key in ("text", "title", "name", "file", kind)


def _has_text(kind: str, node: Node) -> bool:
    return any(_names_text(key_named(label.value), kind) for label, _ in _pairs(node))


def _sentence_with_colon(kind: str, node: Node) -> str | None:
    """YAML takes `- Note: it is hot` for a mapping."""
    if kind in ("topic", "block") or len(node.value) != 1 or _has_text(kind, node):
        return None
    label, value = node.value[0]
    is_sentence = isinstance(value, ScalarNode) and not node.flow_style  # type: ignore[attr-defined]
    return f"{label.value}: {value.value}" if is_sentence else None


def _place(node: Node) -> Place:
    return Place(node.start_mark.line + 1)


def _keep_limits(text: str) -> None:
    """Measure depth and size with aliases followed, without building anything."""
    anchored: dict[str | None, tuple[int, int]] = {}  # the size and height of each anchor's node
    unclosed: list[tuple[str | None, int]] = []  # with the size at its start
    heights = [0]
    size = 0
    for event in yaml.parse(text, _Loader):
        line = event.start_mark.line + 1 if event.start_mark else 0
        if isinstance(event, yaml.CollectionStartEvent):
            unclosed.append((event.anchor, size))
            heights.append(0)
            size += NODE_BYTES
        elif isinstance(event, yaml.CollectionEndEvent):
            (anchor, start), height = unclosed.pop(), heights.pop() + 1
            anchored[anchor] = size - start, height
            heights[-1] = max(heights[-1], height)
        elif isinstance(event, yaml.ScalarEvent):
            anchored[event.anchor] = NODE_BYTES + len(event.value), 0
            size += NODE_BYTES + len(event.value)
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchored:
                raise UnreadableError(f"*{event.anchor} is no alias; put text in quotes", line)
            size += anchored[event.anchor][0]
            heights[-1] = max(heights[-1], anchored[event.anchor][1])
        limit_depth(len(unclosed) + heights[-1], line)
        limit_expansion(size, line)


def _written(entry: Entry) -> _Written:
    if not entry.children:
        return entry.text
    fields: dict[str, _Written] = {_TEXT_KEYS.get(entry.key, "text"): entry.text}
    for key in dict.fromkeys(child.key for child in entry.children):
        values = [_written(child) for child in entry.all(key)]
        plural = key if key in _UNCOUNTED else "aliases" if key == "alias" else f"{key}s"
        is_single = key in _SINGLE or (key == "picture" and len(values) == 1)
        fields.update({key: values[0]} if is_single else {plural: values})
    return fields
