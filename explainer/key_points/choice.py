"""Chooses about a third of a document's words as its key points."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from howcome.explainer.key_points import manuals
from howcome.explainer.key_points.commands import explained_command, name_of
from howcome.explainer.key_points.context import Context
from howcome.explainer.key_points.genres import (
    Genre,
    in_captions,
    in_exercises,
    is_background,
    is_example,
)
from howcome.explainer.key_points.models import AuthoringModels, SpanReader
from howcome.explainer.key_points.placed_fact import PlacedFact
from howcome.explainer.key_points.prose import CODE, stems
from howcome.explainer.key_points.relevance import Relevance
from howcome.explainer.key_points.salience import Salience
from howcome.explainer.key_points.selection import Selection
from howcome.explainer.key_points.stories import facts_in_stories
from howcome.explainer.key_points.terms import Definition, find_definitions, technical_subjects
from howcome.explainer.key_points.wholeness import antecedent_of, is_fragment, is_stray_label
from howcome.explainer.language.words import word_class

SHORT_DOCUMENT = 250  # words; up to here, all is key
KEY_SHARE = 0.345  # of the words
# The reader of a handbook's or a manual's page is held to all of it. A long one must be sifted.
PRACTICAL_WORDS, PRACTICAL_SHARES = (3_000, 15_000), (0.75, 0.5)
RULE_BOOK_SHARE = 0.1  # of the words in firm rules, from which a document needs more key points
MAX_SHARE = 0.75  # of the words, even then
MIN_SCORE = -2.1  # the log-odds below which a fact is no key point, even if there is room
MIN_SCORE_BESIDE_GLOSSARY = -1.2  # where the author has said what matters, less need be guessed
MIN_IMPORTANCE = -0.7  # the same in a handbook or a manual
NOISE_ABOVE = {Genre.EXPOSITION: 0.0, Genre.HANDBOOK: -0.5, Genre.MANUAL: -0.5}  # log-odds
MIN_GLOSSARY_TERMS = 4
ESSENTIAL_SHARE = 1 / 3
MAX_TERMS = 3  # of one fact


@dataclass(frozen=True)
class Choice:
    """Facts by their index. Those that are neither key nor background support a key point.

    `antecedents` has the earlier sentences without which a fact would not be clear.
    """

    key: frozenset[int]
    essential: frozenset[int]
    background: frozenset[int]
    terms: Mapping[int, Sequence[str]]
    antecedents: Mapping[int, str]


def choose(facts: Sequence[PlacedFact], models: AuthoringModels | None = None) -> Choice:
    """Choose the key points of a document. What `is_key` has settled stays so."""
    salience = survey(facts, models.reader if models else None)
    definitions, stories = salience.definitions, salience.stories
    terms = _terms(facts, definitions, salience.commands)
    open_facts = [index for index, fact in enumerate(facts) if fact.is_key is not False]
    if sum(fact.size for fact in facts) <= SHORT_DOCUMENT:
        return Choice(frozenset(open_facts), frozenset(), frozenset(), terms, {})
    aside = in_captions(facts).union(
        in_exercises(facts), (it for it in open_facts if is_background(facts[it]))
    )
    aside.update(index for index in open_facts if is_stray_label(facts, index))
    genre = _genre(facts, salience)
    relevance = Relevance(facts, salience, models.embed if models else None)
    aside.update(
        index
        for index in open_facts
        if relevance.noise(index) > NOISE_ABOVE[genre] and not salience.is_firm_rule(index)
    )
    taught = [index for index in open_facts if facts[index].is_key or index not in aside]
    taught = taught or open_facts
    score = relevance.examined if genre is Genre.EXPOSITION else relevance.importance
    scores = {index: score(index) for index in taught}
    antecedents = {index: antecedent_of(facts, index) for index in taught}
    anecdotes = {
        index for index in stories if not any(term.islower() for term in terms.get(index, ()))
    }
    whole = [index for index in taught if not (is_fragment(facts[index]) or index in anecdotes)]
    firm_rules = list(filter(salience.is_firm_rule, whole))
    defining = {definition.fact for definition in definitions if definition.is_accepted}
    defining.update(index for index in whole if facts[index].is_glossary_entry)
    standing = [it for it in (*firm_rules, *defining) if antecedents.get(it) is not None]
    context = Context(facts, set(taught) - anecdotes, set(standing), genre)
    selection = Selection(facts, scores, context, _least_score(facts, genre))
    budget = _budget(facts, firm_rules, genre)
    if genre is Genre.HANDBOOK:  # No budget is a reason to leave out what the reader must do.
        selection.insist_on(
            index for index in whole if scores[index] > 0 or salience.cues(index)["duty"]
        )
    key = selection.fill(whole or taught, budget, covers_all=genre is not Genre.EXPOSITION)
    best = sorted(key, key=lambda index: (-scores[index], index))
    return Choice(
        key=frozenset(key),
        essential=frozenset(best[: math.ceil(ESSENTIAL_SHARE * len(best))]),
        background=frozenset(open_facts).difference(taught),
        terms=terms,
        antecedents={index: text for index, text in antecedents.items() if text},
    )


def survey(facts: Sequence[PlacedFact], reader: SpanReader | None) -> Salience:
    """Find a document's definitions, commands and stories, on which its facts are scored."""
    stories = facts_in_stories(facts)
    return Salience(facts, find_definitions(facts, reader), _commands(facts, stories), stories)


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


def _genre(facts: Sequence[PlacedFact], salience: Salience) -> Genre:
    if manuals.is_manual([fact.text for fact in facts]):
        return Genre.MANUAL
    return Genre.HANDBOOK if salience.is_prescriptive else Genre.EXPOSITION


def _least_score(facts: Sequence[PlacedFact], genre: Genre) -> float:
    if genre is not Genre.EXPOSITION:
        return MIN_IMPORTANCE
    has_glossary = sum(bool(fact.terms) for fact in facts) >= MIN_GLOSSARY_TERMS
    return MIN_SCORE_BESIDE_GLOSSARY if has_glossary else MIN_SCORE


def _budget(facts: Sequence[PlacedFact], firm_rules: Iterable[int], genre: Genre) -> float:
    """A page of entitlements must keep them all, and still have room for what else it says."""
    total = sum(fact.size for fact in facts)
    in_rules = sum(facts[index].size for index in firm_rules)
    is_practical = genre is not Genre.EXPOSITION
    share = np.interp(total, PRACTICAL_WORDS, PRACTICAL_SHARES) if is_practical else KEY_SHARE
    budget = max(share * total, SHORT_DOCUMENT)
    if in_rules >= RULE_BOOK_SHARE * total:
        budget = max(budget, in_rules + KEY_SHARE * (total - in_rules) / 2)
    return min(budget, MAX_SHARE * total)


def _commands(facts: Sequence[PlacedFact], stories: frozenset[int]) -> dict[int, list[str]]:
    """Each command belongs to the first fact that explains it, or that first brings it up."""
    explained: dict[str, int] = {}
    seen: set[str] = set()
    for index, fact in enumerate(facts):
        if "`" in fact.text and index not in stories and not is_example(fact.opening):
            for command in filter(None, map(explained_command, fact.sentences)):
                if command.is_explained or command.name not in seen:
                    explained.setdefault(command.name, index)
        seen.update(map(name_of, CODE.findall(fact.text)))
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
