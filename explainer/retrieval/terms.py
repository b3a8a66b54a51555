"""The terms that a topic defines, with the passages that define and illustrate them."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import TypeAlias

from howcome.explainer.language.dictionary import lemmas
from howcome.explainer.language.words import stem, words
from howcome.explainer.retrieval.passages import Kind, Passage
from howcome.explainer.topic import Fact, Role

SUBJECT_WORDS = 6

_NAMING = frozenset({"call", "called", "known", "referred", "termed"})

# "X is treated with..." says what is done to X, and not what it is.
_DONE_TO = re.compile(r"(?:also |\w+ly )?(?!defined|characteri[sz]ed|used)\w+ed (?:\w+ing|with)\b")

# An entry in a list of options or states opens with its name.
_DESCRIBED_CODE = re.compile(r"(?:- )?`(?P<name>[^` ]+)[^`]*`(?: \([^()]*\))?:? \w")

_Name: TypeAlias = tuple[str, ...]


class Terms:
    """Looks terms up whatever their case and endings."""

    def __init__(self, passages: Sequence[Passage]) -> None:
        self._definitions: dict[_Name, list[Passage]] = defaultdict(list)
        self._examples: dict[str, list[Passage]] = defaultdict(list)
        self._described: dict[_Name, Passage] = {}
        for passage in passages:
            fact = passage.fact
            if passage.kind is Kind.EXAMPLE:
                self._examples[fact.id].append(passage)
            if passage.kind is not Kind.STATEMENT or passage.is_pointer:
                continue
            if fact.role is Role.EXAMPLE:
                self._examples[fact.supports].append(passage)
            if code := _DESCRIBED_CODE.match(passage.answer.rpartition("\n")[2]):
                self._described.setdefault(_name(code["name"]), passage)
            for term in fact.terms:
                if mentions(passage.text, term) and not _is_done_to(passage.text, term):
                    self._definitions[_name(term)].append(passage)

    def definitions(self, term: str) -> Sequence[Passage]:
        """Return the sentences that name a term, of the facts that define it."""
        name = _name(term)
        if name in self._definitions or not name:
            return self._definitions.get(name, ())
        if name in self._described:
            return [self._described[name]]
        # "Charismatic" stands for "charismatic authority", if no other term starts so.
        longer = [other for other in self._definitions if sorted(other[:-1]) == sorted(name)]
        return self._definitions[longer[0]] if len(longer) == 1 and _is_modifier(term) else ()

    def examples(self, fact: Fact) -> Sequence[Passage]:
        """Return the passages of a fact's examples."""
        return self._examples.get(fact.id, ())

    def completed(self, first: str, second: str) -> tuple[str, str]:
        """Add the noun that "active and passive transport" or "haploid and diploid" leaves out."""
        if self.definitions(first):
            return first, second
        shared = second.partition(" ")[2]
        if shared and self.definitions(f"{first} {shared}"):
            return f"{first} {shared}", second
        start, other = _name(first), _name(second)
        for name, passages in self._definitions.items():
            if name[:-1] == start and (*other, name[-1]) in self._definitions:
                term = next(term for term in passages[0].fact.terms if _name(term) == name)
                noun = words(term)[-1]
                return f"{first} {noun}", f"{second} {noun}"
        return first, second


def mentions(text: str, term: str) -> bool:
    """Tell whether a text has the words of a term in a row."""
    return f" {' '.join(_name(term))} " in f" {' '.join(_name(text))} "


def is_about(sentence: str, term: str) -> bool:
    """Tell whether a sentence says that the term is something, as in "A list is an object"."""
    return bool(_predicate(sentence, term)) and not _is_done_to(sentence, term)


def is_named_by(sentence: str, term: str) -> bool:
    """Tell whether a sentence describes a thing and then names it, as in "... is called X"."""
    before, found, _ = sentence.lower().partition(term)
    lead = [word for word in words(before) if word not in ("a", "an", "the", "as", "to")]
    return (
        bool(found)
        and len(words(before)) > 2 * SUBJECT_WORDS
        and not _NAMING.isdisjoint(lead[-1:])
    )


def _is_done_to(sentence: str, term: str) -> bool:
    return _DONE_TO.match(_predicate(sentence, term)) is not None


def _predicate(sentence: str, term: str) -> str:
    subject, *predicate = re.split(r" (?:is|are|means|refers to) ", sentence, maxsplit=1)
    is_subject = mentions(subject, term) and len(words(subject)) <= SUBJECT_WORDS
    return "".join(predicate) if is_subject else ""


def is_example(passage: Passage) -> bool:
    """Tell whether it is known as an example, calls itself one, or shows code."""
    is_known = passage.kind is Kind.EXAMPLE or passage.fact.role is Role.EXAMPLE
    return is_known or "```" in passage.answer or mentions(passage.answer, "example")


def is_entry(passage: Passage) -> bool:
    """Tell whether it opens an entry of a glossary or a card: a term, a colon and its meaning."""
    headword = re.match(r"([^:(]+)[^:]*: ", passage.text)
    return headword is not None and _name(headword[1]) in map(_name, passage.fact.terms)


def _is_modifier(term: str) -> bool:
    return "ADJ" in lemmas(words(term)[-1])


def _name(term: str) -> _Name:
    """Symbols stay, or `C++` would be the same term as `C`."""
    return (*map(stem, words(term)), *re.findall(r"(?<=\w)[+#]+", term[-3:]))
