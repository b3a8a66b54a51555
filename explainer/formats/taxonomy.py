"""Other people's OWL, RDFS and SKOS: a fact for each term, and a block for each family."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from rdflib import DC, DCTERMS, OWL, RDF, RDFS, SKOS, URIRef
from rdflib.term import Node

from howcome.explainer.authoring.outline import Entry, Place, UnreadableError
from howcome.explainer.formats.source import limit_facts
from howcome.explainer.formats.statements import Statements, name_of
from howcome.explainer.language.grammar import fixed
from howcome.phrases.english import listed

SENTENCES_IN_DETAIL = 2

_LABELS = (SKOS.prefLabel, RDFS.label, DCTERMS.title, DC.title)
_OBO_DEFINITION = URIRef("http://purl.obolibrary.org/obo/IAO_0000115")
_DEFINITIONS = (
    *(SKOS.definition, _OBO_DEFINITION, RDFS.comment),
    *(DCTERMS.description, DC.description, SKOS.scopeNote),
)
_PROPERTY_KINDS = (RDF.Property, OWL.ObjectProperty, OWL.DatatypeProperty)
_TO_PARENT = {
    SKOS.broader: "term_narrower",
    RDFS.subClassOf: "term_subclass",
    RDF.type: "term_instance",
}
_SENTENCE_END = re.compile(r"(?<=[\w)]{2}[.!?])(?<!\betc\.)(?<!\bSt\.)(?<!\bvs\.) (?=[A-Z])")


def read(statements: Statements, name: str) -> Entry:
    """Read an ontology as an outline with a fact for each term."""
    return _Taxonomy(statements, name).outline()


def is_read(statements: Statements, node: Node, predicate: Node) -> bool:
    """Tell whether a property's text is matter to teach, and no annotation."""
    is_text = predicate in (*_DEFINITIONS, SKOS.example) and isinstance(node, URIRef)
    return is_text and statements.text(node, OWL.deprecated) != "true"


class _Taxonomy:
    def __init__(self, statements: Statements, name: str) -> None:
        self._statements = statements
        self._graph = graph = statements.graph
        self._scheme = next(iter(statements.instances(SKOS.ConceptScheme, OWL.Ontology)), RDF.nil)
        self._title = " ".join(statements.text(self._scheme, *_LABELS).split()) or name
        typed = statements.instances(SKOS.Concept, OWL.Class, RDFS.Class, OWL.NamedIndividual)
        linked = [*graph.subjects(SKOS.broader), *graph.subjects(RDFS.subClassOf)]
        # These two are sets that keep the file's order.
        self._terms = dict.fromkeys(filter(self._is_taught, [*typed, *sorted(linked, key=str)]))
        properties = filter(self._is_taught, statements.instances(*_PROPERTY_KINDS))
        self._properties = dict.fromkeys(node for node in properties if node not in self._terms)
        self._ids: dict[Node, str] = {}
        self._taken: set[str] = set()

    def outline(self) -> Entry:
        if not (self._terms or self._properties):
            raise UnreadableError("expected one hc:Topic, or OWL, RDFS or SKOS terms; found none")
        limit_facts(len(self._terms) + len(self._properties))
        outline = Entry("topic", self._title)
        main = outline.add("block", fixed("block_main_terms"))
        if about := self._definition(self._scheme):
            defined = fixed("term_defined", term=self._title, definition=about[0])
            text = about[0] if self._title in about[0] else defined
            further = self._further_definitions(self._scheme)
            _add_details(main.add("fact", text), [*about[1:], *further])
        self._add_families(outline, main)
        self._add_properties(outline)
        return outline

    def _add_families(self, outline: Entry, main: Entry) -> None:
        """The broadest terms first, and then each branch from the top down."""
        children: dict[Node | None, list[Node]] = defaultdict(list)
        for term in self._terms:
            parents: list[Node | None] = [node for node, _ in self._parents(term)]
            for parent in parents or [None]:
                children[parent].append(term)
        for root in children[None]:
            self._add_term(main, root, self._relations(root))
        # Terms that are each other's parents hang from no root, and are taken last.
        waiting = [*reversed(self._terms), *reversed(children[None])]
        while waiting:
            parent = waiting.pop()
            if parent not in self._ids:
                self._add_term(main, parent, self._relations(parent))
            family = [child for child in children.pop(parent, []) if child not in self._ids]
            if family:
                block = outline.add("block", fixed("block_narrower", parent=self._label(parent)))
                for child in family:
                    fact = self._add_term(block, child, self._relations(child))
                    fact.add("requires", self._ids[parent])
                waiting += reversed(family)

    def _add_properties(self, outline: Entry) -> None:
        by_owner: dict[Node | None, list[Node]] = defaultdict(list)
        for node in self._properties:
            by_owner[next(iter(self._classes(node, RDFS.domain)), None)].append(node)
        for owner, nodes in by_owner.items():
            title = fixed("block_other_properties")
            if owner:
                title = fixed("block_properties", parent=self._label(owner))
            block = outline.add("block", title)
            for node in nodes:
                self._add_term(block, node, list(self._signature(node)))

    def _add_term(self, block: Entry, node: Node, relations: Sequence[str]) -> Entry:
        """The definition's first sentence is the fact; the rest is there for those who need it."""
        term = self._label(node)
        sentences = self._definition(node)
        if sentences:
            sentences[0] = fixed("term_defined", term=term, definition=sentences[0])
        text, *rest = [*sentences, *relations] or [
            fixed("term_listed", term=term, title=self._title)
        ]
        fact = block.add("fact", text, self._statements.place(node) or Place())
        name = name_of(node) if name_of(node) not in self._taken else str(node)
        self._ids[node] = fact.add("id", name).text
        self._taken.add(name)
        fact.add("asked_as", fixed("term_asked", term=term))
        _add_details(fact, rest)
        _add_details(fact, self._further_definitions(node))
        if synonyms := self._statements.texts(node, SKOS.altLabel):
            fact.add("detail", fixed("term_synonym", term=term, synonym=listed(synonyms)))
        for example in self._statements.texts(node, SKOS.example):
            fact.add("example", example)
        return fact

    def _parents(self, term: Node) -> Iterator[tuple[Node, str]]:
        """Each with the phrase that states the relation."""
        links = [
            (parent, phrase)
            for predicate, phrase in _TO_PARENT.items()
            for parent in self._graph.objects(term, predicate)
        ]
        links += [(node, "term_narrower") for node in self._graph.subjects(SKOS.narrower, term)]
        return (
            link for link in dict.fromkeys(links) if link[0] in self._terms and link[0] != term
        )

    def _relations(self, term: Node) -> list[str]:
        return [
            fixed(phrase, term=self._label(term), parent=self._label(parent))
            for parent, phrase in self._parents(term)
        ]

    def _signature(self, node: Node) -> Iterator[str]:
        term = self._label(node)
        if owners := self._classes(node, RDFS.domain):
            yield fixed("term_property", term=term, parent=listed([*map(self._label, owners)]))
        for kind in self._classes(node, RDFS.range):
            yield fixed("term_range", term=term, range=self._label(kind))

    def _classes(self, node: Node, predicate: URIRef) -> list[Node]:
        return [term for term in self._graph.objects(node, predicate) if term in self._terms]

    def _is_taught(self, node: Node) -> bool:
        is_built_in = str(node).startswith((str(OWL), str(RDFS), str(RDF)))
        deprecated = self._statements.text(node, OWL.deprecated) == "true"
        return isinstance(node, URIRef) and not (is_built_in or deprecated)

    def _label(self, node: Node) -> str:
        spelled_out = re.sub(r"(?<=[a-z])(?=[A-Z])|[_-]", " ", name_of(node))
        label = " ".join((self._statements.text(node, *_LABELS) or spelled_out).split())
        return f"“{label}”" if node in self._properties else label

    def _definition(self, node: Node) -> list[str]:
        text = " ".join(self._statements.text(node, *_DEFINITIONS).split())
        return _SENTENCE_END.split(text + "." if text[-1].isalnum() else text) if text else []

    def _further_definitions(self, node: Node) -> list[str]:
        """Return the comments and notes that a term has beside its definition."""
        texts = (text for name in _DEFINITIONS for text in self._statements.texts(node, name))
        return list(dict.fromkeys(" ".join(text.split()) for text in texts))[1:]


def _add_details(fact: Entry, sentences: Sequence[str]) -> None:
    for start in range(0, len(sentences), SENTENCES_IN_DETAIL):
        fact.add("detail", " ".join(sentences[start : start + SENTENCES_IN_DETAIL]))
