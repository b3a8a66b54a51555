"""Chooses about a third of a document's words as its key points."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from howcome.explainer.key_points.commands import explained_command
from howcome.explainer.key_points.genres import is_background, is_example
from howcome.explainer.key_points.models import SpanReader
from howcome.explainer.key_points.placed_fact import PlacedFact
from howcome.explainer.key_points.prose import stems
from howcome.explainer.key_points.salience import Salience
from howcome.explainer.key_points.terms import Definition, find_definitions

SHORT_DOCUMENT = 250  # words; up to here, all is key
KEY_SHARE = 0.34  # of the words
RULE_BOOK_SHARE = 0.1  # of the words in firm rules, from which a document needs more key points
MAX_SHARE = 0.6  # of the words, even then
MIN_SECTION_WORDS = 25  # for a section to be sure of a key point
MIN_SECTION_SCORE = -3.5  # of its best fact, likewise
LENGTH_PENALTY = 0.7  # a fact must be more likely to be asked about, the more words it takes
ESSENTIAL_SHARE = 1 / 3
TERM_ABOVE = 0.25
MAX_TERMS = 3  # of one fact


@dataclass(frozen=True)
class Choice:
    """Facts by their index. Those that are neither key nor background support a key point."""

    key: frozenset[int]
    essential: frozenset[int]
    background: frozenset[int]
    terms: Mapping[int, Sequence[str]]


def choose(facts: Sequence[PlacedFact], reader: SpanReader | None = None) -> Choice:
    """Choose the key points of a document. What `is_key` has settled stays so."""
    definitions = find_definitions(facts, reader)
    commands = _commands(facts)
    terms = _terms(facts, definitions, commands)
    open_facts = [index for index, fact in enumerate(facts) if fact.is_key is not False]
    if sum(fact.size for fact in facts) <= SHORT_DOCUMENT:
        return Choice(frozenset(open_facts), frozenset(), frozenset(), terms)
    taught = [
        index for index in open_facts if facts[index].is_key or not is_background(facts[index])
    ]
    taught = taught or open_facts
    salience = Salience(facts, definitions, frozenset(commands))
    scores = {index: salience.score(index) for index in taught}
    key = _within_budget(facts, scores, salience)
    best = sorted(key, key=lambda index: (-scores[index], index))
    essential = best[: math.ceil(ESSENTIAL_SHARE * len(best))]
    background = frozenset(open_facts).difference(taught)
    return Choice(frozenset(key), frozenset(essential), background, terms)


def defined_terms(
    facts: Sequence[PlacedFact], reader: SpanReader | None = None
) -> Mapping[int, Sequence[str]]:
    """Find the terms and commands that each fact defines, where no key points need choosing."""
    return _terms(facts, find_definitions(facts, reader), _commands(facts))


def _within_budget(
    facts: Sequence[PlacedFact], scores: Mapping[int, float], salience: Salience
) -> set[int]:
    """Take what is settled, the best of each section, and then the best of all the rest."""
    ranked = sorted(
        scores, key=lambda index: LENGTH_PENALTY * math.log(facts[index].size) - scores[index]
    )
    sections: dict[int, list[int]] = defaultdict(list)
    for index in ranked:
        sections[facts[index].section].append(index)
    key = {index for index in ranked if facts[index].is_key}
    for members in sections.values():
        has_content = sum(facts[index].size for index in members) >= MIN_SECTION_WORDS
        if has_content and scores[members[0]] > MIN_SECTION_SCORE and key.isdisjoint(members):
            key.add(members[0])
    budget = _budget(facts, filter(salience.is_firm_rule, ranked))
    used = sum(facts[index].size for index in key)
    for index in ranked:
        if index not in key and (used + facts[index].size <= budget or not key):
            key.add(index)
            used += facts[index].size
    return key


def _budget(facts: Sequence[PlacedFact], firm_rules: Iterable[int]) -> float:
    """A page of entitlements must keep them all, and still have room for what else it says."""
    total = sum(fact.size for fact in facts)
    in_rules = sum(facts[index].size for index in firm_rules)
    if in_rules < RULE_BOOK_SHARE * total:
        return KEY_SHARE * total
    return min(
        max(in_rules + KEY_SHARE * (total - in_rules) / 2, KEY_SHARE * total), MAX_SHARE * total
    )


def _commands(facts: Sequence[PlacedFact]) -> dict[int, list[str]]:
    """Each command belongs to the first fact that explains it."""
    explained: dict[str, int] = {}
    for index, fact in enumerate(facts):
        if "`" in fact.text and not any(map(is_example, fact.sentences[:1])):
            for command in filter(None, map(explained_command, fact.sentences)):
                explained.setdefault(command.name, index)
    commands = defaultdict(list)
    for name, index in explained.items():
        commands[index].append(name)
    return commands


def _terms(
    facts: Sequence[PlacedFact],
    definitions: Sequence[Definition],
    commands: Mapping[int, Sequence[str]],
) -> dict[int, list[str]]:
    """A fact whose terms are given gets no more, and no other fact gets those."""
    given = {stems(term) for fact in facts for term in fact.terms}
    found = [(index, name) for index, names in commands.items() for name in names]
    found += [(item.fact, item.term) for item in definitions if item.chance > TERM_ABOVE]
    terms: dict[int, list[str]] = defaultdict(list)
    for index, term in found:
        if not facts[index].terms and stems(term) not in given and len(terms[index]) < MAX_TERMS:
            terms[index].append(term)
    return dict(terms)
