"""Which things a phrase names, given the ways in which a world names them.

A word of the phrase stands for a word of the world with the same stem, spelling or meaning. A run
of such words names everything that has them, in that order, in one of its names.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import OSA

from howcome.explainer import Embed
from howcome.service.skills.why.reading.english import normalised
from howcome.service.skills.why.reading.matcher import find, is_a, split, stem

MAX_REPEATS = 1000
# Words of one kind lie close together, as "purple" does to each colour. So the nearest word counts
# only if it is well ahead of the next that names something else.
SIMILAR = 0.62
AHEAD = 0.11

Terms = tuple[str, ...]


@dataclass(frozen=True)
class Mention:
    """A run of words, which may fit several `names`. If `whole`, it is one of them in full."""

    names: tuple[str, ...]
    whole: bool = True
    times: int = 1


class Lexicon:
    def __init__(self, phrases: Mapping[str, Iterable[str]], embed: Embed) -> None:
        self._embed, self._order = embed, list(phrases)
        self._names: dict[Terms, set[str]] = defaultdict(set)
        self._words: set[str] = set()
        for name, said in phrases.items():
            own = normalised(name).split()
            for phrase in said:
                words = normalised(phrase).split()
                words = [word for word in words if word in own or not _is_filler(word)] or words
                self._words.update(words)
                self._names[tuple(map(stem, words))].add(name)
                if len(words) > 2 and is_a("particle", words[1]):  # also "pick the lamp up"
                    self._names[tuple(map(stem, [words[0], *words[2:], words[1]]))].add(name)
        self._having: dict[str, list[Terms]] = defaultdict(list)
        for terms in self._names:
            for term in set(terms):
                self._having[term].append(terms)
        self.term = lru_cache(maxsize=4096)(self._term)

    def has(self, word: str) -> bool:
        """Tell whether a name has this very word, in some form."""
        return stem(word) in self._having

    def mentions(self, phrase: str) -> list[Mention]:
        """List them in order. Beside a whole name, part of another is taken for no name."""
        found: list[Mention] = []
        for part in split("separator", phrase):
            runs = _joined(self._runs(part.split()))
            found += [mention for mention in runs if mention.whole] or runs
        return found

    def unknown(self, phrase: str) -> list[str]:
        """List the words that are no part of a name, no count and not a question's own."""
        words = (word for word in phrase.split() if not is_a("frame", word))
        return [word for word in words if self.term(word) is None and times_in(word, 0) == 0]

    def _runs(self, words: Sequence[str]) -> Iterator[Mention]:
        runs: list[list[int]] = []
        fitting: list[Terms] = []
        for at, word in enumerate(words):
            if (term := self.term(word)) is None:
                continue
            terms = [*(self.term(words[past]) for past in runs[-1]), term] if runs else []
            if fitting := [name for name in fitting if _is_within(terms, name)]:
                runs[-1].append(at)
            else:
                runs.append([at])
                fitting = self._having[term]
        named = [(run, mention) for run in runs if (mention := self._mention(words, run))]
        for place, (run, mention) in enumerate(named):
            # A count follows its action, unless it opens the phrase: "three steps north".
            end = named[place + 1][0][0] if named[place + 1 :] else len(words)
            yield replace(mention, times=times_in(" ".join(words[run[0] if place else 0 : end])))

    def _mention(self, words: Sequence[str], run: Sequence[int]) -> Mention | None:
        terms = tuple(self.term(words[at]) or "" for at in run)
        if terms not in self._names and all(is_a("weak", words[at]) for at in run):
            return None
        fitting = [said for said in self._having[terms[0]] if _is_within(terms, said)]
        whole = [said for said in fitting if all(is_a("motion", t) for t in {*said} - {*terms})]
        names = {name for said in whole or fitting for name in self._names[said]}
        return Mention(tuple(name for name in self._order if name in names), bool(whole))

    def _term(self, word: str) -> str | None:
        if word in self._words or (self.has(word) and not _is_filler(word)):
            return stem(word)
        if is_a("weak", word) or is_a("frame", word) or not word.isalpha() or len(word) < 3:
            return None
        for known in sorted(self._words):
            if known[0] == word[0] and OSA.distance(word, known) <= min(len(known) // 5, 2):
                return stem(known)
        return self._nearest(word)

    def _nearest(self, word: str) -> str | None:
        known, vectors = self._vectors
        if not known:
            return None
        likeness = vectors @ self._embed([word])[0]
        best, *others = np.argsort(-likeness).tolist()
        meant = self._named_by(known[best])
        rival = next((likeness[at] for at in others if self._named_by(known[at]) != meant), 0)
        is_clear = likeness[best] >= max(SIMILAR, rival + AHEAD)
        return stem(known[best]) if is_clear else None

    def _named_by(self, word: str) -> set[str]:
        return {name for terms in self._having[stem(word)] for name in self._names[terms]}

    @cached_property
    def _vectors(self) -> tuple[list[str], NDArray[np.float32]]:
        known = [word for word in sorted(self._words) if word.isalpha() and not is_a("weak", word)]
        return known, self._embed(known)


def times_in(phrase: str, default: int = 1) -> int:
    """Return how often a phrase wants its action, if it says so within the limit."""
    count = find("count", phrase)
    return int(count.numbers[0]) if count and 0 < count.numbers[0] <= MAX_REPEATS else default


def _is_filler(word: str) -> bool:
    return word == "," or (is_a("function", word) and not is_a("light_verb", word))


def _joined(mentions: Iterable[Mention]) -> list[Mention]:
    """Parts of two names of one thing name that thing: "the smallest disk to the right"."""
    joined: list[Mention] = []
    for mention in mentions:
        last = joined[-1] if joined and not joined[-1].whole else None
        shared = tuple(name for name in last.names if name in mention.names) if last else ()
        if last and shared and len(mention.names) <= len(last.names):
            joined[-1] = replace(last, names=shared, whole=mention.whole, times=mention.times)
        else:
            joined.append(mention)
    return joined


def _is_within(part: Iterable[str | None], whole: Terms) -> bool:
    rest: Iterator[str | None] = iter(whole)
    return all(term in rest for term in part)
