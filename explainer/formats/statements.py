"""An RDF graph, together with the lines that its nodes were described on."""

import re
from urllib.parse import unquote

from rdflib import RDF, Graph, Literal, URIRef
from rdflib.term import Node

from howcome.explainer.authoring.outline import Place, UnreadableError

# rdflib keeps no positions, so subjects are looked for in the text of any of the three syntaxes.
_SUBJECT = re.compile(r'^([^\s"]*:\S+|<\S+>)|(?:rdf:about=|rdf:ID=|"@id":\s*)"([^"]+)"')


def name_of(node: Node | str) -> str:
    """The last part of a node's address."""
    return unquote(re.split("[#/:]", str(node).rstrip("#/"))[-1])


class Statements:
    def __init__(self, graph: Graph, text: str) -> None:
        self.graph = graph
        self._lines: dict[str, int] = {}
        for number, line in enumerate(text.split("\n"), start=1):
            if subject := _SUBJECT.search(line):
                self._lines.setdefault(name_of((subject[1] or subject[2]).strip("<>")), number)

    def place(self, node: Node) -> Place | None:
        line = self._lines.get(name_of(node))
        return Place(line) if line else None

    def instances(self, *kinds: URIRef) -> list[Node]:
        """In the order of the file."""
        nodes = (node for kind in kinds for node in self.graph.subjects(RDF.type, kind))
        return list(dict.fromkeys(nodes))

    def members(self, node: Node, predicate: URIRef) -> list[Node]:
        """The values of a property, with any list among them opened."""
        members: list[Node] = []
        for value in self.graph.objects(node, predicate):
            is_list = value == RDF.nil or (value, RDF.first, None) in self.graph
            try:
                members += self.graph.items(value) if is_list else [value]
            except ValueError as error:
                raise UnreadableError(f"a list of '{name_of(node)}' has no end") from error
        return members

    def texts(self, node: Node, *predicates: URIRef) -> list[str]:
        """The literals of the first property that has any, in one language: English if it can."""
        for predicate in predicates:
            values = self.graph.objects(node, predicate)
            literals = [value for value in values if isinstance(value, Literal) and value.strip()]
            if literals:
                return in_one_language(literals)
        return []

    def text(self, node: Node, *predicates: URIRef) -> str:
        return next(iter(self.texts(node, *predicates)), "")


def in_one_language(literals: list[Literal]) -> list[str]:
    """Return the texts in English, or else in one of the other languages."""
    language = min(map(_language_rank, literals))
    return [str(value) for value in literals if _language_rank(value) == language]


def _language_rank(literal: Literal) -> str:
    language = (literal.language or "en").lower()
    return "" if language.partition("-")[0] == "en" else language
