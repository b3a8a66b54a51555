"""RDF as Turtle, RDF/XML or JSON-LD. Nothing that a file refers to is ever fetched."""

import json
import logging
import re
from collections import defaultdict
from xml.parsers import expat
from xml.sax import SAXParseException

from rdflib import RDF, Graph, Literal
from rdflib.exceptions import ParserError
from rdflib.plugins.parsers.notation3 import BadSyntax
from rdflib.term import Node

from howcome.explainer.authoring.outline import Entry, Place, UnreadableError
from howcome.explainer.formats import taxonomy, vocabulary
from howcome.explainer.formats.coverage.ledger import Ledger, Rule
from howcome.explainer.formats.source import Source, limit_depth, limit_expansion, limit_facts
from howcome.explainer.formats.statements import Statements, in_one_language

MAX_ENTITY_CHARACTERS = 500

_BASE = "https://topic.invalid/"  # for relative names, which would otherwise depend on the folder

# Unless logging is set up, Python would print rdflib's traceback for each literal of a wrong type.
logging.getLogger("rdflib").addHandler(logging.NullHandler())


def read_turtle(source: Source) -> Entry:
    """Read a topic or an ontology that is written in Turtle."""
    text = source.text()
    limit_facts(text.count(" a hc:Fact"))  # saves parsing a file that is plainly too large
    try:
        graph = Graph().parse(data=text, format="turtle", publicID=_BASE)
    except BadSyntax as error:
        cause = re.search(r"Bad syntax \((.*)\)", str(error))
        raise UnreadableError(cause[1] if cause else "bad syntax", error.lines + 1) from error
    except RecursionError as error:
        raise UnreadableError("brackets are nested too deep") from error
    except (AssertionError, AttributeError, IndexError, ValueError) as error:
        # rdflib's parser fails in these ways on a file that is cut short.
        cause_at_end = "a statement, string or bracket is never closed"
        raise UnreadableError(cause_at_end, text.count("\n") + 1) from error
    except Exception as error:  # It raises the base class for a bad escape in an address.
        raise UnreadableError(f"this is not Turtle: {error}") from error
    return _outline(graph, text, source)


def read_xml(source: Source) -> Entry:
    """Read RDF/XML, or Turtle that has been saved under its suffix."""
    if re.match(rb"(\xef\xbb\xbf)?\s*(@prefix|@base|PREFIX|#)", source.content):
        return read_turtle(source)  # an .owl file may be either
    try:
        _XmlGuard().check(source.content)
        graph = Graph().parse(data=source.content, format="xml", publicID=_BASE)
    except expat.ExpatError as error:
        raise UnreadableError(expat.ErrorString(error.code), error.lineno) from error
    except SAXParseException as error:
        raise UnreadableError(error.getMessage(), error.getLineNumber() or 0) from error
    except (ParserError, LookupError, TypeError, ValueError) as error:
        raise UnreadableError(f"this is not RDF/XML: {error}") from error
    return _outline(graph, source.content.decode(errors="replace"), source)


def read_json(source: Source) -> Entry:
    """Read JSON-LD, and refuse it if it has a remote context."""
    text = source.text()
    try:
        _refuse_remote_contexts(json.loads(text), depth=1)
        graph = Graph().parse(data=text, format="json-ld", publicID=_BASE)
    except json.JSONDecodeError as error:
        raise UnreadableError(error.msg, error.lineno) from error
    except RecursionError as error:
        raise UnreadableError("brackets are nested too deep") from error
    except UnboundLocalError as error:  # how rdflib fails on a lone value
        raise UnreadableError("this is not JSON-LD: expected an object or a list") from error
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise UnreadableError(f"this is not JSON-LD: {error}") from error
    for named in list(graph.store.contexts()):
        if named.identifier != graph.identifier:
            graph += named
    return _outline(graph, text, source)


def _outline(graph: Graph, text: str, source: Source) -> Entry:
    statements = Statements(graph, text)
    own_classes = (vocabulary.HC.Topic, vocabulary.HC.Block, vocabulary.HC.Fact)
    _show(statements, source.ledger)
    if any((None, RDF.type, kind) in graph for kind in own_classes):
        return vocabulary.read(statements)
    return taxonomy.read(statements, source.path.stem)


def _show(statements: Statements, ledger: Ledger) -> None:
    """Note every literal, and which of them are annotations or translations."""
    literals: defaultdict[tuple[Node, Node], list[Literal]] = defaultdict(list)
    for node, predicate, value in statements.graph:
        if isinstance(value, Literal):
            literals[node, predicate].append(value)
    for (node, predicate), values in literals.items():
        is_own = str(predicate).startswith(vocabulary.HC)
        is_read = is_own or taxonomy.is_read(statements, node, predicate)
        read = in_one_language(values) if is_read else []
        place = statements.place(node) or Place()
        for value in values:
            ledger.show(place, value)
            if str(value) not in read:
                ledger.leave_out(Rule.ANNOTATIONS, value)


def _refuse_remote_contexts(value: object, depth: int, *, is_context: bool = False) -> None:
    limit_depth(depth)
    if is_context and isinstance(value, str):
        raise UnreadableError(f"the context '{value}' is not fetched; copy it into the file")
    if isinstance(value, list):
        for item in value:
            _refuse_remote_contexts(item, depth + 1, is_context=is_context)
    elif isinstance(value, dict):
        for key, item in value.items():
            _refuse_remote_contexts(item, depth + 1, is_context=key in ("@context", "@import"))


class _XmlGuard:
    """Lets entities abbreviate addresses, as ontology editors have them do, and nothing else."""

    def __init__(self) -> None:
        self._depth = 0
        self._size = 0
        self._parser = expat.ParserCreate()
        self._parser.EntityDeclHandler = self._declare
        self._parser.StartElementHandler = self._enter
        self._parser.EndElementHandler = self._leave
        self._parser.CharacterDataHandler = self._count

    def check(self, content: bytes) -> None:
        self._parser.Parse(content, True)

    def _declare(self, name: str, _is_parameter: bool, value: str | None, *_: object) -> None:
        if value is None or "&" in value or len(value) > MAX_ENTITY_CHARACTERS:
            cause = f"the entity '{name}' must be a short text, and refer to nothing else"
            raise UnreadableError(cause, self._parser.CurrentLineNumber)

    def _enter(self, _name: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        limit_depth(self._depth, self._parser.CurrentLineNumber)
        self._count("".join(attributes.values()))

    def _leave(self, _name: str) -> None:
        self._depth -= 1

    def _count(self, text: str) -> None:
        self._size += len(text)
        limit_expansion(self._size, self._parser.CurrentLineNumber)
