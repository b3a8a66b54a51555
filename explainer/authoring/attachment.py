"""Finds the fact that a question tests, or that defines a term, by the rare words they share."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping

from howcome.explainer.authoring.outline import Entry
from howcome.explainer.key_points.frames import Frame, frame_of
from howcome.explainer.language.sentences import sentences
from howcome.explainer.language.words import keywords

MAX_POSTINGS = 200  # of a word, the latest; this keeps the time linear in a document's size
NEARBY_FACTS = 10  # this far back, a fact has half the advantage of the very last one
ANSWER_WEIGHT = 1.5
HEADING_SHARE = 0.5  # of a word's weight, where only the fact's heading or scope has it
RECAP_SHARE = 0.5  # of the score of a fact that only sums up what the body has said
LENGTH_PENALTY = 0.005  # for each of a fact's words, since a long one shares some by chance
EDGE_BONUS = 0.15  # a sentence that defines a term opens with it, or ends with it
FRAME_BONUS = 0.3
MATTER_SHARE, ANSWER_SHARE = 0.25, 0.5  # of a question's and its answer's words, by their rarity
DEFINED_ABOVE = 0.5  # the share of a definition's words, by their rarity, that the fact has

_VERDICTS = ("yes", "no", "true", "false")


class FactIndex:
    """The facts of one chapter. They are indexed when the first question is looked up."""

    def __init__(self) -> None:
        self.facts: list[Entry] = []
        self._surroundings: list[tuple[str, bool]] = []
        self._stems: list[list[str]] = []
        self._postings: dict[str, list[tuple[int, float]]] = defaultdict(list)

    def add(self, facts: Iterable[Entry], heading: str, *, is_recap: bool) -> None:
        """Add the facts of a section."""
        for fact in facts:
            self.facts.append(fact)
            self._surroundings.append((heading, is_recap))

    def tested_by(self, question: Entry, *, is_in_place: bool = False) -> Entry | None:
        """Find the fact with most of a question's words, and of equals the latest.

        One that `is_in_place`, right after the facts so far, more likely tests the last of them.
        """
        self._catch_up()
        weights = self._rarities(question.text)
        for word, rarity in self._rarities(question.value("answer")).items():
            weights[word] = ANSWER_WEIGHT * rarity
        scores = self._scores(weights)
        if not scores:
            return None
        if is_in_place:
            scores = {
                row: score * (1 + NEARBY_FACTS / (NEARBY_FACTS + len(self.facts) - row))
                for row, score in scores.items()
            }
        return self.facts[max(scores, key=lambda row: (scores[row], row))]

    def answers(self, fact: Entry, question: Entry) -> bool:
        """Tell whether a fact alone is enough for a question: it has its matter and its answer."""
        if self._surroundings[self.facts.index(fact)][1]:  # a summary is not taught
            return False
        told = set(keywords(f"{fact.value('scope')} {fact.text}"))
        answer = question.value("answer")
        parts = [question.text, *([] if answer.lower() in _VERDICTS else [answer])]
        rarities = (self._rarities(part) for part in parts)
        return all(
            sum(rarity[word] for word in told & rarity.keys()) >= share * sum(rarity.values())
            for rarity, share in zip(rarities, (MATTER_SHARE, ANSWER_SHARE), strict=False)
        )

    def defining(self, term: str, definition: str) -> Entry | None:
        """Find the fact that has a term and says enough of its definition."""
        self._catch_up()
        name = keywords(term)
        weights = self._rarities(definition)
        weights = {word: weight for word, weight in weights.items() if word not in name}
        if not (name and weights):
            return None
        total, scores = sum(weights.values()), self._scores(weights)
        rarest = min((self._postings.get(word, []) for word in name), key=len)
        shares = {}
        for row, _ in rarest[:MAX_POSTINGS]:
            is_recap = self._surroundings[row][1]
            if row in scores and not is_recap and _has_phrase(self._stems[row], name):
                text = self.facts[row].text
                share = scores[row] / total + EDGE_BONUS * _is_at_edge(term, text)
                share += FRAME_BONUS * _sets_out_to_define(term, text)
                if share > DEFINED_ABOVE and not text.startswith("|"):
                    shares[row] = share
        return self.facts[max(shares, key=shares.__getitem__)] if shares else None

    def _catch_up(self) -> None:
        for row in range(len(self._stems), len(self.facts)):
            fact, (heading, _) = self.facts[row], self._surroundings[row]
            self._stems.append(keywords(fact.text))
            shares = dict.fromkeys(keywords(f"{heading} {fact.value('scope')}"), HEADING_SHARE)
            for word, share in (shares | dict.fromkeys(self._stems[row], 1)).items():
                self._postings[word].append((row, share))

    def _rarities(self, text: str) -> dict[str, float]:
        counts = {word: len(self._postings.get(word, ())) for word in keywords(text)}
        # A word that no fact has is more likely a paraphrase than a rare term.
        return {
            word: math.log(1 + len(self.facts) / count) if count else 1
            for word, count in counts.items()
        }

    def _scores(self, weights: Mapping[str, float]) -> Mapping[int, float]:
        scores: dict[int, float] = defaultdict(float)
        for word, weight in weights.items():
            for row, share in self._postings.get(word, [])[-MAX_POSTINGS:]:
                scores[row] += weight * share
        for row in scores:
            is_recap = self._surroundings[row][1]
            scores[row] *= RECAP_SHARE**is_recap / (1 + LENGTH_PENALTY * len(self._stems[row]))
        return scores


def _has_phrase(stems: list[str], phrase: list[str]) -> bool:
    return any(stems[at : at + len(phrase)] == phrase for at in range(len(stems)))


def _sets_out_to_define(term: str, text: str) -> bool:
    found = re.finditer(rf"(?i)\b{re.escape(term)}s?\b", text)
    frames = (frame_of(text[: it.start()], text[it.end() :], it[0]) for it in found)
    return any(frame in (Frame.NAMED, Frame.DEFINED) for frame in frames)


def _is_at_edge(term: str, text: str) -> bool:
    name = keywords(term)
    return any(
        name in (said[: len(name)], said[-len(name) :]) for said in map(keywords, sentences(text))
    )
