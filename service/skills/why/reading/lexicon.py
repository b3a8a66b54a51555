"""Which things a phrase names, given the ways in which a world names them.

A word of the phrase stands for a word of the world with the same stem, spelling or meaning. A run
of such words names everything that has them, in that order, in one of its names.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import OSA

from howcome.explainer import Embed
from howcome.service.skills.why.reading.english import (
    FUNCTION_WORDS,
    LIGHT_VERBS,
    MOTION,
    PARTICLES,
    normalised,
    stem,
)

MAX_REPEATS = 100
# Words of one kind lie close together, as "purple" does to each colour. So the nearest word counts
# only if it is well ahead of the next that names something else.
SIMILAR = 0.62
AHEAD = 0.11

_SEPARATOR = re.compile(r"(?:^| )(?:,|then|and|followed by)(?= |$)")
_COUNT = re.compile(r"\b(\d{1,6}) (?:more )?(?:times|steps?|cells?|squares?)\b")
_TIMES = "\N{MULTIPLICATION SIGN}"

Terms = tuple[str, ...]


@dataclass(frozen=True)
class Mention:
    """A run of words, which may fit several `names`.

    Attributes:
        whole: It is one of their names in full.
        locative: It follows "in" or "on", so it may be a place.
    """

    names: tuple[str, ...]
    whole: bool = True
    times: int = 1
    locative: bool = False


class Lexicon:
    def __init__(self, phrases: Mapping[str, Iterable[str]], embed: Embed) -> None:
        self._embed = embed
        self._order = {name: place for place, name in enumerate(phrases)}
        self._names: dict[Terms, set[str]] = defaultdict(set)
        self._words: dict[str, str] = {}
        for name, said in phrases.items():
            own = normalised(name).split()
            for phrase in said:
                words = normalised(phrase).split()
                words = [each for each in words if each in own or not _is_filler(each)] or words
                self._words |= {each: stem(each) for each in words}
                for variant in _word_orders(words):
                    self._names[tuple(map(stem, variant))].add(name)
        self._having: dict[str, list[Terms]] = defaultdict(list)
        for terms in self._names:
            for term in set(terms):
                self._having[term].append(terms)
        self.term = lru_cache(maxsize=4096)(self._term)

    def mentions(self, phrase: str) -> list[Mention]:
        """In their order. Beside a whole name, part of another is taken for no name."""
        found: list[Mention] = []
        for part in _SEPARATOR.split(_COUNT.sub(rf"{_TIMES}\1", phrase)):
            runs = _joined(self._runs(part.split()))
            whole = [each for each in runs if each.whole]
            found += [each for each in runs if each.whole or not whole or _leads(each, runs)]
        return found

    def unknown(self, phrase: str) -> list[str]:
        """The words that mean nothing here."""
        words = (word for word in phrase.split() if word.isalpha())
        plain = FUNCTION_WORDS | LIGHT_VERBS | PARTICLES
        return [word for word in words if word not in plain and self.term(word) is None]

    def _runs(self, words: Sequence[str]) -> Iterator[Mention]:
        runs: list[list[int]] = []
        fitting: list[Terms] = []
        for at, word in enumerate(words):
            if (term := self.term(word)) is None:
                continue
            terms = [*(self.term(words[each]) for each in runs[-1]), term] if runs else []
            if fitting := [each for each in fitting if _is_within(terms, each)]:
                runs[-1].append(at)
            else:
                runs.append([at])
                fitting = self._having[term]
        named = [(run, mention) for run in runs if (mention := self._mention(words, run))]
        counts = {at: word[1:] for at, word in enumerate(words) if word[0] == _TIMES}
        for place, (run, mention) in enumerate(named):
            # A count follows its action, unless it opens the phrase: "three steps north".
            end = named[place + 1][0][0] if named[place + 1 :] else len(words)
            own = [count for at, count in counts.items() if (run[0] if place else -1) < at < end]
            yield replace(mention, times=min(max(int(own[0]), 1), MAX_REPEATS) if own else 1)

    def _mention(self, words: Sequence[str], run: Sequence[int]) -> Mention | None:
        terms = tuple(self.term(words[at]) or "" for at in run)
        if terms not in self._names and all(_is_weak(words[at]) for at in run):
            return None
        fitting = [each for each in self._having[terms[0]] if _is_within(terms, each)]
        whole = [each for each in fitting if set(each) - set(terms) <= _MOTION_STEMS]
        names = {name for each in whole or fitting for name in self._names[each]}
        before = [word for word in words[: run[0]] if word != "the"]
        locative = before[-1:] in (["in"], ["on"])
        return Mention(tuple(sorted(names, key=self._order.__getitem__)), bool(whole), 1, locative)

    def _term(self, word: str) -> str | None:
        if word in self._words:
            return self._words[word]
        if _is_filler(word) or not word.isalpha():
            return None
        if stem(word) in self._having:
            return stem(word)
        if word in LIGHT_VERBS or word in PARTICLES or len(word) < 3:
            return None
        return self._respelt(word) or self._nearest(word)

    def _respelt(self, word: str) -> str | None:
        for known, term in self._words.items():
            forgiven = min(len(known) // 5, 2)
            if known[0] == word[0] and OSA.distance(word, known) <= forgiven:
                return term
        return None

    def _nearest(self, word: str) -> str | None:
        known, vectors = self._vectors
        if not known:
            return None
        likeness = vectors @ self._embed([word])[0]
        best, *others = np.argsort(-likeness).tolist()
        meant = self._named_by(known[best])
        rival = next((likeness[at] for at in others if self._named_by(known[at]) != meant), 0)
        is_clear = likeness[best] >= max(SIMILAR, rival + AHEAD)
        return self._words[known[best]] if is_clear else None

    def _named_by(self, word: str) -> set[str]:
        return {name for terms in self._having[self._words[word]] for name in self._names[terms]}

    @cached_property
    def _vectors(self) -> tuple[list[str], NDArray[np.float32]]:
        known = [word for word in self._words if word.isalpha() and not _is_weak(word)]
        return known, self._embed(known)


_MOTION_STEMS = frozenset(map(stem, MOTION))


def _is_filler(word: str) -> bool:
    return word == "," or (word in FUNCTION_WORDS and word not in LIGHT_VERBS)


def _is_weak(word: str) -> bool:
    return word in LIGHT_VERBS or word in FUNCTION_WORDS or word in PARTICLES


def _joined(mentions: Iterable[Mention]) -> list[Mention]:
    """Parts of two names of one thing name that thing: "the smallest disk to the right"."""
    joined: list[Mention] = []
    for each in mentions:
        last = joined[-1] if joined and not joined[-1].whole else None
        if last and (shared := tuple(name for name in last.names if name in each.names)):
            joined[-1] = replace(last, names=shared, whole=each.whole, times=each.times)
        else:
            joined.append(each)
    return joined


def _leads(mention: Mention, runs: Sequence[Mention]) -> bool:
    """In "put it down in the hall", the whole name is the one that says less."""
    return mention is runs[0] and all(each.locative for each in runs[1:])


def _word_orders(words: list[str]) -> Iterator[list[str]]:
    """ "Pick up the lamp" is also "pick the lamp up"."""
    yield words
    if len(words) > 2 and words[1] in PARTICLES:
        yield [words[0], *words[2:], words[1]]


def _is_within(part: Iterable[str | None], whole: Terms) -> bool:
    rest: Iterator[str | None] = iter(whole)
    return all(term in rest for term in part)
