"""Scores how likely an examiner is to ask about each fact."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from howcome.explainer.key_points import genres, manuals, rules
from howcome.explainer.key_points.genres import Part
from howcome.explainer.key_points.placed_fact import PlacedFact
from howcome.explainer.key_points.prose import stems
from howcome.explainer.key_points.references import points_back, points_elsewhere
from howcome.explainer.key_points.series import complete_series
from howcome.explainer.key_points.terms import Definition
from howcome.explainer.key_points.weights import log_odds
from howcome.explainer.language.sentences import leans_back
from howcome.explainer.language.words import any_of

# Textbooks, on which the other weights are fitted, have too few of these to weigh them by.
SET_WEIGHTS = {
    "rule_figure": 3.5,
    "rule_number": 2.5,
    "duty": 2.2,
    "policy": 1.0,
    "verdict": 3.0,
    "step": 1.0,
    "order": 1.0,
    "command": 2.5,
    "code": 0.9,
    "new_option": 2.5,
    "labelled_term": 3.0,
    "summarised": 1.2,
    "term": 2.5,
    "series": 1.0,
    "list": 1.2,
    "in_example": -2.0,
    "in_story": -2.5,
    "names_cases": -1.5,
    "points_elsewhere": -1.5,
    "needs_antecedent": -0.7,
    "asks": -1.2,
    "announces": -2.0,
    "thin": -2.5,
    "repeat": -2.5,
}
SURE_TERM_ABOVE = 0.3
SUMMARISED_SHARE = 0.5  # of the words of a summary's sentence, that the fact it sums up has
NEIGHBOURS = 60  # facts on each side, among which a word or a term is counted
MIN_STATEMENT_WORDS = 3
MIN_CASES = 3

_NAME = re.compile(r"(?<=[\w,] )[A-Z][a-z]+(?: (?:of )?[A-Z][a-z]+)*")
_LIST = re.compile(r":\n+(?:-|1\.|\|) [^\[]")  # after its lead-in, and of more than links
_PATTERNS = {
    "cause": rf"\b(?:{any_of('causing')})\b",
    "contrast": r"\b(?:whereas|while|unlike|in contrast|difference|differ)\b",
    "enumeration": rf"\b(?:{any_of('counts')}) (?:\w+ ){{0,2}}\w+s\b",
    "series": r"(?:, [\w -]+){2,},? (?:and|or) ",
    "superlative": r"\b(?:most|first|main|major|primary|largest|only)\b",
    "naming": r"\b(?:called|known as|refers? to|referred to|defined|term|means)\b",
    "copula": r"^(?:\S+ ){1,5}(?:is|are) (?:an?|the) ",
    "proposal": r"\b(?:proposed|developed|theory|founded|discovered)\b",
    "hedge": r"\b(?:may|might|could|would|perhaps|some|often)\b",
    "reader": r"\b(?:[Yy]ou|[Yy]our|[Ww]e|[Oo]ur)\b",
    "person": r"\b(?:[Hh]e|[Ss]he|[Hh]is|[Hh]er)\b",
    "year": r"\b(?:1[5-9]|20)\d\d\b",
    "study": r"\b(?:[Rr]esearch|[Ss]tud(?:y|ies)|et al)",
    "addition": r"\b(?:also|[Ii]n addition|[Ff]urthermore|[Hh]owever)\b",
    "quotation": r"[\"\u201c][^\"\u201d]{25,}",
}


class Salience:
    """The features of the facts of one document.

    `commands` has the code that each fact explains, and `stories` the facts that belong to one.
    """

    def __init__(
        self,
        facts: Sequence[PlacedFact],
        definitions: Sequence[Definition],
        commands: Mapping[int, Sequence[str]],
        stories: frozenset[int],
    ) -> None:
        self._facts = facts
        self.definitions = definitions
        self.commands = commands
        self.stories = stories
        self._new_options = manuals.with_new_options(facts)
        self._defining = {definition.fact for definition in definitions if definition.is_accepted}
        self._chances: dict[int, list[float]] = defaultdict(list)
        self._terms: dict[int, list[frozenset[str]]] = defaultdict(list)
        for definition in definitions:
            self._chances[definition.fact].append(definition.chance)
            if definition.chance > SURE_TERM_ABOVE:
                self._terms[definition.fact].append(stems(definition.term))
        self._uses: dict[str, list[int]] = defaultdict(list)
        self._first_with: dict[frozenset[str], int] = {}
        for index, fact in enumerate(facts):
            self._first_with.setdefault(fact.stems, index)
            for word in fact.stems:
                self._uses[word].append(index)
        self.is_prescriptive = rules.is_prescriptive(
            [text for fact in facts for text in fact.sentences]
        )
        self._summarised = self._find_summarised()

    def score(self, index: int) -> float:
        """Give the log-odds that a fact is asked about."""
        cues = self.cues(index)
        prior = sum(weight for cue, weight in SET_WEIGHTS.items() if cues[cue])
        return log_odds("salience", self.features(index)) + prior

    def features(self, index: int) -> dict[str, float]:
        """Give the features whose weights are fitted."""
        fact = self._facts[index]
        chances = sorted(self._chances[index], reverse=True) or [0.0]
        opening = fact.opening
        heading = stems(fact.heading.rpartition(": ")[2])
        return {
            "term": chances[0],
            "term_root": math.sqrt(chances[0]),
            "other_terms": min(sum(chances[1:]), 1.5),
            "size": math.log(fact.size),
            "opens_paragraph": fact.typesetting.opens_paragraph,
            "opens_section": index == 0 or self._facts[index - 1].section != fact.section,
            "is_item": fact.typesetting.is_item,
            "heading": len(heading & fact.stems) / max(len(heading), 1),
            "example": genres.is_example(opening),
            "past": genres.is_past(opening),
            "aside": genres.is_aside(opening),
            "leans_back": leans_back(opening),
            "figure": any(map(rules.figures, fact.sentences)),
            "after_term": max(self._chances[index - 1], default=0)
            * (not fact.typesetting.opens_paragraph),
            **self._vocabulary(index),
            **{name: bool(re.search(pattern, fact.text)) for name, pattern in _PATTERNS.items()},
        }

    def cues(self, index: int) -> dict[str, bool]:
        """Give the features whose weights are set."""
        fact = self._facts[index]
        opening = fact.opening
        has_figure = any(map(rules.has_rule_figure, fact.sentences))
        is_case = self._is_in_example(index)
        lead_ins = (fact.scope, fact.heading.rpartition(": ")[2])
        is_judged = any(rules.verdict_of(lead_in) is not None for lead_in in lead_ins)
        is_thin = len(fact.stems) < MIN_STATEMENT_WORDS
        is_binding = self.is_prescriptive and not is_case
        return {
            "rule_figure": has_figure and not is_case,
            "rule_number": is_binding
            and not has_figure
            and any(map(rules.has_amount, fact.sentences)),
            "duty": any(map(rules.is_duty, fact.sentences)) and is_binding and not has_figure,
            "policy": any(map(rules.is_policy, fact.sentences)) and is_binding,
            "verdict": is_judged and fact.typesetting.is_item,
            "step": fact.typesetting.is_numbered,
            "order": rules.is_order(opening) and not is_case,
            "command": index in self.commands,
            "code": "`" in opening and not is_case,
            "new_option": index in self._new_options,
            "labelled_term": bool(fact.terms),
            "summarised": index in self._summarised,
            "in_example": genres.part_of(fact.heading) is Part.EXAMPLE,
            "series": any(map(complete_series, fact.sentences)),
            "list": _LIST.search(fact.text) is not None and not is_case,
            "term": index in self._defining,
            "names_cases": self._names_cases(index),
            "in_story": index in self.stories,
            "points_elsewhere": points_elsewhere(opening),
            "needs_antecedent": points_back(opening),
            "announces": genres.is_aside(opening),
            "asks": any(sentence.endswith("?") for sentence in fact.sentences),
            "thin": is_thin and not (fact.scope or "`" in opening),
            "repeat": self._first_with[fact.stems] != index and not has_figure,
        }

    def is_firm_rule(self, index: int) -> bool:
        """Tell whether a fact is a rule that a reader cannot do without."""
        cues = self.cues(index)
        return cues["rule_figure"] or cues["verdict"]

    def _names_cases(self, index: int) -> bool:
        """Several names that hardly come up again are instances, unless a term is defined."""
        fact = self._facts[index]
        names = {stems(name) for text in fact.sentences for name in _NAME.findall(text)}
        passing = sum(min(map(len, map(self._uses.__getitem__, it))) <= 2 for it in names if it)
        return passing >= MIN_CASES and index not in self._defining and not self.is_prescriptive

    def _is_in_example(self, index: int) -> bool:
        """An example runs on to the end of its paragraph, and into any that leans on it."""
        for fact in reversed(self._facts[max(index - NEIGHBOURS, 0) : index + 1]):
            if any(map(genres.is_example, fact.sentences[:1])):
                return True
            if fact.typesetting.opens_paragraph and not leans_back(fact.opening):
                break
        return genres.part_of(self._facts[index].heading) is Part.EXAMPLE

    def _vocabulary(self, index: int) -> dict[str, float]:
        """How many of its words are new here, how many come back, and which terms it takes up."""
        words = self._facts[index].stems
        start, end = max(index - NEIGHBOURS, 0), index + NEIGHBOURS
        earlier: Counter[str] = Counter()
        for fact in self._facts[start:index]:
            earlier.update(words & fact.stems)
        later: Counter[str] = Counter()
        for fact in self._facts[index + 1 : end]:
            later.update(words & fact.stems)
        size = max(len(words), 1)
        terms = [
            term for other in range(start, end) if other != index for term in self._terms[other]
        ]
        opening = stems(" ".join(self._facts[index].text.split()[:5]))
        return {
            "introduces": math.log1p(sum(later[word] > 1 and not earlier[word] for word in words)),
            "central": sum(math.log1p(earlier[word] + later[word]) for word in words) / size,
            "unique": sum(not earlier[word] + later[word] for word in words) / size,
            "uses_terms": math.log1p(sum(term <= words for term in terms)),
            "starts_with_term": any(term <= opening for term in terms),
        }

    def _find_summarised(self) -> set[int]:
        """For each sentence of a summary, the fact of the body that has most of its words."""
        summaries = {index for index, fact in enumerate(self._facts) if genres.sums_up(fact)}
        found = set()
        for sentence in (text for index in summaries for text in self._facts[index].sentences):
            words = stems(sentence)
            shared = Counter(
                index
                for word in sorted(words)
                for index in self._uses[word]
                if index not in summaries
            )
            for index, count in shared.most_common(1):
                if count >= SUMMARISED_SHARE * len(words):
                    found.add(index)
        return found
