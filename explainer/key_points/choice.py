"""Chooses about a third of a document's words as its key points."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from howcome.explainer.key_points import manuals
from howcome.explainer.key_points.commands import explained_command
from howcome.explainer.key_points.genres import in_captions, is_background, is_example
from howcome.explainer.key_points.lists import companions
from howcome.explainer.key_points.models import SpanReader
from howcome.explainer.key_points.placed_fact import PlacedFact
from howcome.explainer.key_points.prose import stems
from howcome.explainer.key_points.salience import Salience
from howcome.explainer.key_points.stories import facts_in_stories
from howcome.explainer.key_points.terms import Definition, find_definitions, technical_subjects
from howcome.explainer.key_points.wholeness import antecedent_of, is_fragment
from howcome.explainer.language.words import word_class

SHORT_DOCUMENT = 250  # words; up to here, all is key
KEY_SHARE = 0.335  # of the words
RULES_SHARE = 0.5  # of a text that sets rules for its reader, who is held to all of them
MANUAL_SHARE = 0.55  # of a software manual, which is chosen by the paragraph
RULE_BOOK_SHARE = 0.1  # of the words in firm rules, from which a document needs more key points
MAX_SHARE = 0.6  # of the words, even then
MIN_SECTION_WORDS = 25  # for a section to be sure of a key point
MIN_SCORE = -2.1  # the log-odds below which a fact is no key point, even if there is room
MIN_SCORE_BESIDE_GLOSSARY = -1.2  # where the author has said what matters, less need be guessed
MIN_GLOSSARY_TERMS = 4
LENGTH_PENALTY = 0.7  # a fact must be more likely to be asked about, the more words it takes
ESSENTIAL_SHARE = 1 / 3
MAX_TERMS = 3  # of one fact


@dataclass(frozen=True)
class Choice:
    """Facts by their index. Those that are neither key nor background support a key point.

    `antecedents` has the earlier sentences without which a key point would not be clear, and the
    label above any fact.
    """

    key: frozenset[int]
    essential: frozenset[int]
    background: frozenset[int]
    terms: Mapping[int, Sequence[str]]
    antecedents: Mapping[int, str]


def choose(facts: Sequence[PlacedFact], reader: SpanReader | None = None) -> Choice:
    """Choose the key points of a document. What `is_key` has settled stays so."""
    definitions = find_definitions(facts, reader)
    stories = facts_in_stories(facts)
    commands = _commands(facts, stories)
    terms = _terms(facts, definitions, commands)
    open_facts = [index for index, fact in enumerate(facts) if fact.is_key is not False]
    if sum(fact.size for fact in facts) <= SHORT_DOCUMENT:
        return Choice(frozenset(open_facts), frozenset(), frozenset(), terms, {})
    aside = in_captions(facts).union(it for it in open_facts if is_background(facts[it]))
    taught = [index for index in open_facts if facts[index].is_key or index not in aside]
    taught = taught or open_facts
    salience = Salience(facts, definitions, frozenset(commands), stories)
    scores = {index: salience.score(index) for index in taught}
    antecedents = {index: antecedent_of(facts, index) for index in taught}
    anecdotes = {
        index for index in stories if not any(term.islower() for term in terms.get(index, ()))
    }
    whole = [
        index
        for index in taught
        if antecedents[index] is not None and not (is_fragment(facts[index]) or index in anecdotes)
    ]
    budget = _budget(facts, filter(salience.is_firm_rule, whole), salience.is_prescriptive)
    groups = companions(facts)
    if manuals.is_manual(facts):
        groups = manuals.paragraphs(facts) | groups
        budget = max(budget, MANUAL_SHARE * sum(fact.size for fact in facts))
    selection = _Selection(facts, scores, antecedents, groups)
    key = selection.fill(whole or taught, budget)
    best = sorted(key, key=lambda index: (-scores[index], index))
    return Choice(
        key=frozenset(key),
        essential=frozenset(best[: math.ceil(ESSENTIAL_SHARE * len(best))]),
        background=frozenset(open_facts).difference(taught),
        terms=terms,
        antecedents={
            index: text
            for index, text in antecedents.items()
            if text and (index in key or text.endswith(":"))
        },
    )


def defined_terms(
    facts: Sequence[PlacedFact], reader: SpanReader | None = None
) -> Mapping[int, Sequence[str]]:
    """Find the terms and commands that each fact defines, where no key points need choosing."""
    terms = _terms(facts, find_definitions(facts, reader), _commands(facts, frozenset()))
    taken = {stems(term) for found in terms.values() for term in found}
    for index, (subject,) in _terms(facts, technical_subjects(facts), {}).items():
        if index not in terms and stems(subject) not in taken:
            terms[index] = [subject]
            taken.add(stems(subject))
    return terms


class _Selection:
    """The key points so far.

    `scores` has every fact that may be taught, and `groups` the facts that go only together.
    """

    def __init__(
        self,
        facts: Sequence[PlacedFact],
        scores: Mapping[int, float],
        antecedents: Mapping[int, str | None],
        groups: Mapping[int, tuple[int, ...]],
    ) -> None:
        self._facts = facts
        self._scores = scores
        self._antecedents = antecedents
        self._companions = groups
        self._key = {index for index in scores if facts[index].is_key}
        has_glossary = sum(bool(fact.terms) for fact in facts) >= MIN_GLOSSARY_TERMS
        self._least = MIN_SCORE_BESIDE_GLOSSARY if has_glossary else MIN_SCORE

    def fill(self, candidates: Sequence[int], budget: float) -> set[int]:
        """Add the best of each section to what is settled, and then the best of all the rest."""
        facts = self._facts
        # Facts that exercises have settled must not crowd out all else.
        left = budget - min(sum(facts[index].size for index in self._key), budget / 2)
        ranked = sorted(candidates, key=lambda index: -self._worth(index))
        sections: dict[int, list[int]] = defaultdict(list)
        for index in ranked:
            sections[facts[index].section].append(index)
        for members in sections.values():
            has_content = sum(facts[index].size for index in members) >= MIN_SECTION_WORDS
            is_good = self._scores[members[0]] > self._least
            if has_content and is_good and self._key.isdisjoint(members):
                left -= self._take(members[0])
        for index in ranked:
            is_good = self._scores[index] > self._least
            if (is_good and self._cost(index) <= left) or not self._key:
                left -= self._take(index)
        return self._key

    def _group(self, index: int) -> list[int]:
        """A fact and its companions, as far as they are not yet key points."""
        group = self._companions.get(index, (index,))
        return [member for member in group if member in self._scores and member not in self._key]

    def _cost(self, index: int) -> int:
        return sum(self._facts[member].size for member in self._group(index))

    def _worth(self, index: int) -> float:
        """Halfway from its own to its group's mean. An antecedent is read too, and adds length."""
        antecedent = len((self._antecedents[index] or "").split())
        worths = {
            member: self._scores[member]
            - LENGTH_PENALTY * math.log(self._facts[member].size + antecedent)
            for member in (index, *self._group(index))
        }
        return (worths[index] + fmean(worths.values())) / 2

    def _take(self, index: int) -> int:
        cost = self._cost(index)
        self._key.update(self._group(index))
        return cost


def _budget(facts: Sequence[PlacedFact], firm_rules: Iterable[int], sets_rules: bool) -> float:
    """A page of entitlements must keep them all, and still have room for what else it says."""
    total = sum(fact.size for fact in facts)
    in_rules = sum(facts[index].size for index in firm_rules)
    budget = max(RULES_SHARE * total, SHORT_DOCUMENT) if sets_rules else KEY_SHARE * total
    if in_rules >= RULE_BOOK_SHARE * total:
        budget = max(budget, in_rules + KEY_SHARE * (total - in_rules) / 2)
    return min(budget, MAX_SHARE * total)


def _commands(facts: Sequence[PlacedFact], stories: frozenset[int]) -> dict[int, list[str]]:
    """Each command belongs to the first fact that explains it."""
    explained: dict[str, int] = {}
    for index, fact in enumerate(facts):
        if "`" in fact.text and index not in stories and not is_example(fact.opening):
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
    found += [(item.fact, item.term) for item in definitions if item.is_accepted]
    found = [(index, term) for index, term in found if term not in word_class("code_nouns")]
    terms: dict[int, list[str]] = defaultdict(list)
    for index, term in found:
        if not facts[index].terms and stems(term) not in given and len(terms[index]) < MAX_TERMS:
            terms[index].append(term)
    return {index: found for index, found in terms.items() if found}
