"""Fills a budget of words with the facts that are worth most, each with its context."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from scipy.special import expit

from howcome.explainer.key_points.context import REACH, Context
from howcome.explainer.key_points.genres import Part, part_of
from howcome.explainer.key_points.placed_fact import PlacedFact

MIN_SECTION_WORDS = 25  # for a section to be sure of a key point
LENGTH_EXPONENT = 0.7  # facts must be more likely to be asked about, the more words they take


class Selection:
    """The key points so far.

    `scores` has the log-odds of every fact that may be taught. None is taken for its own sake
    unless its score is above the `least`.
    """

    def __init__(
        self,
        facts: Sequence[PlacedFact],
        scores: Mapping[int, float],
        context: Context,
        least: float,
    ) -> None:
        self._facts = facts
        self._scores = scores
        self._least = least
        self._needs = {index: needs for index in scores if (needs := context.of(index))}
        self._settled = {index for index in scores if facts[index].is_key}
        self._key = set(self._settled)
        for index in self._settled:
            self._key.update(self._needs.get(index, ()))

    def insist_on(self, indexes: Iterable[int]) -> None:
        """Take these facts with their context, whatever the budget, unless they score too low."""
        for index in indexes:
            if self._scores[index] > self._least:
                self._key.update(self._needs.get(index, ()))

    def fill(self, candidates: Sequence[int], budget: float, *, covers_all: bool) -> set[int]:
        """Add the best of each section to what is settled, and then the best of all the rest.

        Unless it `covers_all`, a section that is short or has nothing good is left out.
        """
        # Facts that exercises have settled must not crowd out all else.
        budget += max(self._words(self._settled) - budget / 2, 0)
        possible = self._needs.keys() & candidates
        good = {index for index in possible if self._scores[index] > self._least}
        for members in self._by_section(self._scores):
            is_owed = covers_all and part_of(self._facts[members[0]].heading) is Part.BODY
            choices = sorted((possible if is_owed else good).intersection(members))
            has_content = is_owed or self._words(members) >= MIN_SECTION_WORDS
            if choices and has_content and self._key.isdisjoint(members):
                self._key.update(self._needs[max(choices, key=self._worth)])
        self._fill_up(good, budget - self._words(self._key))
        return self._key or {max(candidates, key=self._scores.__getitem__)}

    def _fill_up(self, candidates: set[int], left: float) -> None:
        """Take the worthiest fact in turn. That makes those near it cheaper, which need it too."""
        queue = sorted((-self._worth(index), index) for index in candidates - self._key)
        while queue:
            worth, index = heapq.heappop(queue)
            new = self._needs[index] - self._key
            if index in self._key or self._words(new) > left:
                continue
            if -worth > self._worth(index):  # the best of its context has been taken since
                heapq.heappush(queue, (-self._worth(index), index))
                continue
            left -= self._words(new)
            self._key |= new
            for other in candidates.intersection(range(min(new), max(new) + REACH)) - self._key:
                heapq.heappush(queue, (-self._worth(other), other))

    def _worth(self, index: int) -> float:
        """Weigh the chance that a fact or its context is asked about against their length."""
        new = self._needs[index] - self._key
        chance = sum(expit(self._scores[member]) for member in sorted(new))
        return float(chance / max(self._words(new), 1) ** LENGTH_EXPONENT)

    def _words(self, indexes: Iterable[int]) -> int:
        return sum(self._facts[index].size for index in indexes)

    def _by_section(self, indexes: Iterable[int]) -> list[list[int]]:
        sections: dict[int, list[int]] = defaultdict(list)
        for index in indexes:
            sections[self._facts[index].section].append(index)
        return list(sections.values())
