"""RDF in howcome's own vocabulary, which docs/topic-reference.md describes."""

from collections.abc import Iterator
from urllib.parse import quote

from rdflib import RDF, RDFS, Literal, Namespace, URIRef
from rdflib.term import Node

from howcome.explainer.authoring.outline import KEYS, Entry, Place, UnreadableError
from howcome.explainer.formats.source import limit_facts
from howcome.explainer.formats.statements import Statements, name_of

HC = Namespace("urn:howcome:vocabulary#")

# The property of each key whose own name it does not have, and that of each kind's text.
_PROPERTIES = {
    "block": "blocks",
    "fact": "facts",
    "exercise": "exercises",
    "gap_questions": "gapQuestions",
    "key_points": "keyPoints",
    "asked_as": "askedAs",
    "detail_of": "detailOf",
    "example_of": "exampleOf",
    "wrong": "distractor",
    "also_right": "alsoRight",
    "also_wrong": "alsoWrong",
}
_TEXTS = {
    **dict.fromkeys(("topic", "block", "subject"), RDFS.label),
    **dict.fromkeys(("fact", "background", "comparison"), HC.text),
    **dict.fromkeys(("question", "exercise"), HC.prompt),
    "picture": HC.file,
}
_CLASSES = {
    "topic": "Topic",
    "block": "Block",
    **dict.fromkeys(("fact", "background"), "Fact"),
    **dict.fromkeys(("question", "exercise"), "Question"),
}
_LISTED = ("block", "fact", "exercise")
_REFERENCES = {
    "after": "block",
    **dict.fromkeys(("requires", "tests", "detail_of", "example_of", "rival"), "fact"),
}
_TRIPLE = (RDF.subject, RDF.predicate, RDF.object)
_PREFIXES = {
    "hc": str(HC),
    "rdf": str(RDF),
    "rdfs": str(RDFS),
    **{kind: f"urn:howcome:{kind}#" for kind in ("topic", "block", "fact", "question", "thing")},
}


def read(statements: Statements) -> Entry:
    """Read the one topic that is stated in howcome's own vocabulary."""
    roots = statements.instances(HC.Topic)
    if len(roots) != 1:
        raise UnreadableError(f"expected one hc:Topic, found {len(roots)}")
    count = 0
    for block in statements.members(roots[0], HC.blocks):
        count += len(statements.members(block, HC.facts))
        limit_facts(count)
    outline = _entry(statements, "topic", roots[0], Place())
    facts = (fact for block in outline.all("block") for fact in block.all("fact"))
    listed = {
        "background": {fact.value("id") for fact in facts},
        "question": {exercise.value("id") for exercise in outline.all("exercise")},
    }
    for key, names in listed.items():
        for node in statements.instances(HC[_CLASSES[key]]):
            if name_of(node) not in names:
                outline.children.append(_entry(statements, key, node, Place()))
    return outline


def write(outline: Entry) -> str:
    """By hand, since rdflib would sort the wordings, whose order matters."""
    prefixes = "\n".join(f"@prefix {name}: <{address}> ." for name, address in _PREFIXES.items())
    return "\n\n".join([prefixes, *_descriptions(outline)]) + "\n"


def _entry(statements: Statements, key: str, node: Node, near: Place) -> Entry:
    if isinstance(node, Literal):
        return Entry(key, str(node), near)
    if key not in _TEXTS:
        return Entry(key, name_of(node), near)
    entry = Entry(key, statements.text(node, _TEXTS[key]), statements.place(node) or near)
    if isinstance(node, URIRef) and "id" in KEYS[key]:
        entry.add("id", name_of(node))
    stated = set(statements.graph.predicates(node))
    for child in KEYS[key]:
        if (predicate := HC[_PROPERTIES.get(child, child)]) in stated:
            values = statements.members(node, predicate)
            entry.children += [_entry(statements, child, value, entry.place) for value in values]
    if RDF.subject in stated and "triple" in KEYS[key]:
        parts = [part for role in _TRIPLE if (part := statements.graph.value(node, role))]
        entry.add("triple", " ".join(quote(name_of(part)) for part in parts))
        if statements.text(parts[0], HC.pronoun):
            entry.children.append(_entry(statements, "subject", parts[0], entry.place))
    return entry


def _descriptions(entry: Entry) -> Iterator[str]:
    head = f"{_node(_CLASSES[entry.key].lower(), entry.value('id'))} a hc:{_CLASSES[entry.key]}"
    yield " ;\n    ".join([head, *_properties(entry)]) + " ."
    for child in entry.children:
        if child.key in _CLASSES:
            yield from _descriptions(child)


def _properties(entry: Entry) -> Iterator[str]:
    label = _TEXTS[entry.key]
    yield f"{'rdfs' if label == RDFS.label else 'hc'}:{name_of(label)} {Literal(entry.text).n3()}"
    for key in dict.fromkeys(child.key for child in entry.children):
        name = f"hc:{_PROPERTIES.get(key, key)}"
        if key in _LISTED:
            nodes = (_node(_CLASSES[key].lower(), part.value("id")) for part in entry.all(key))
            yield f"{name} (\n        " + "\n        ".join(nodes) + " )"
        elif key == "triple":
            for role, part in zip(_TRIPLE, entry.value(key).split(), strict=False):
                yield f"rdf:{name_of(role)} <{_PREFIXES['thing']}{quote(part, safe='%')}>"
        elif key != "id" and key not in _CLASSES:
            yield f"{name} " + ",\n        ".join(map(_value, entry.all(key)))


def _value(entry: Entry) -> str:
    if entry.key in _REFERENCES:
        return _node(_REFERENCES[entry.key], entry.text)
    if entry.key in _TEXTS:
        return f"[ {' ; '.join(_properties(entry))} ]"
    return Literal(entry.text).n3()


def _node(kind: str, name: str) -> str:
    escaped = quote(name, safe="")
    is_plain = escaped.replace("-", "").isalnum() and not escaped.startswith("-")
    return f"{kind}:{escaped}" if is_plain else f"<{_PREFIXES[kind]}{escaped}>"
