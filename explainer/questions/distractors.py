"""Wrong options for a gap: answers to other gaps of the topic that are surely wrong in it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TypeAlias

from howcome.explainer.language.words import FUNCTION_WORDS, OPPOSITES, stem, word_class
from howcome.explainer.questions.gaps import Gap, Kind
from howcome.explainer.topic import Block

NEIGHBOURS = 40  # on either side, among which the wrong options are sought
FAMILY_PREFIX = len("`mod_")
SAME_CLAIM = 0.6  # the share of a gap's words that another statement needs to say the same


_Key: TypeAlias = tuple[str, str]  # a form, and an answer of that form


class Distractors:
    def __init__(self, gaps: Sequence[Gap], blocks: Sequence[Block]) -> None:
        self._block_of = {fact.id: block.id for block in blocks for fact in block.facts}
        self._answers: dict[str, list[_Key]] = defaultdict(list)
        self._gaps: dict[_Key, list[Gap]] = defaultdict(list)
        for gap in gaps:
            self._gaps[_key(gap)].append(gap)
        self._places: dict[_Key, int] = {}
        for key in self._gaps:
            self._places[key] = len(self._answers[key[0]])
            self._answers[key[0]].append(key)
        self._nouns = {key: _code_noun(each) for key, each in self._gaps.items()}

    def of(self, gap: Gap) -> Iterator[str]:
        if gap.kind is Kind.CONTRAST:
            yield OPPOSITES[gap.answer]
            return
        offered = [gap.answer]
        for key in self._alike(_key(gap)):
            rivals = self._gaps[key][:NEIGHBOURS]
            option = rivals[0].answer
            is_distinct = not any(_overlap(option, each) for each in offered)
            if is_distinct and self._is_plausible(gap, rivals) and not _may_fit(gap, rivals):
                offered.append(option)
                yield option

    def _is_plausible(self, gap: Gap, rivals: Sequence[Gap]) -> bool:
        """A term from another block is on another subject, and tempts nobody."""
        blocks = {self._block_of[rival.fact.id] for rival in rivals}
        return gap.kind not in (Kind.TERM, Kind.SUBJECT) or self._block_of[gap.fact.id] in blocks

    def _alike(self, key: _Key) -> list[_Key]:
        """The nearest first. For code, those that the topic calls the same, such as functions."""
        answers, place = self._answers[key[0]], self._places[key]
        places = (place + side * step for step in range(1, NEIGHBOURS) for side in (-1, 1))
        nearby = [answers[at] for at in places if 0 <= at < len(answers)]
        return [other for other in nearby if self._are_alike(key, other)]

    def _are_alike(self, one: _Key, other: _Key) -> bool:
        form, answer = one
        if form in ("identifier", "class"):
            is_family = answer[:FAMILY_PREFIX] == other[1][:FAMILY_PREFIX]
            is_kin = is_family or "" != self._nouns[one] == self._nouns[other]
            return is_kin and answer.endswith(")`") == other[1].endswith(")`")
        if form == "keyword":
            return "" != self._nouns[one] == self._nouns[other] or (
                not self._nouns[one] and self._is_asked(other)
            )
        if form == "option":
            return answer.startswith("`--") == other[1].startswith("`--")
        if form in ("file", "call"):
            return self._is_asked(other)
        if form == "command":
            return answer.split()[0] == other[1].split()[0] or self._is_asked(other)
        return True

    def _is_asked(self, key: _Key) -> bool:
        return any(gap.kind is not Kind.MENTION for gap in self._gaps[key][:NEIGHBOURS])


@lru_cache(maxsize=2**12)
def stems(text: str) -> frozenset[str]:
    """Of the words that carry meaning, also within a name such as `readLines`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).casefold()
    found = re.findall(r"\d+(?:[.,:]\d+)*|[^\W\d_]+", spaced)
    return frozenset(stem(word) for word in found if word not in FUNCTION_WORDS)


def _key(gap: Gap) -> _Key:
    return gap.form, gap.answer.casefold()


def _code_noun(gaps: Sequence[Gap]) -> str:
    """What the topic most often calls a piece of code, such as "function"."""
    beside = Counter(
        word.lower().strip(".,").removesuffix("s")
        for gap in gaps
        if gap.kind is Kind.MENTION
        for word in (*gap.before.split()[-1:], *gap.after.split()[:1])
    )
    return next((word for word, _ in beside.most_common() if word in word_class("code_nouns")), "")


def _overlap(one: str, other: str) -> bool:
    """A broader or a narrower term would not be wrong, as "hole" is not for "borehole"."""
    first, second = stems(one), stems(other)
    if not (first and second):
        return one == other
    one, other = one.casefold(), other.casefold()
    is_compound = (
        one.isalpha() and other.isalpha() and (one.endswith(other) or other.endswith(one))
    )
    return first <= second or second <= first or is_compound


def _may_fit(gap: Gap, rivals: Sequence[Gap]) -> bool:
    """Whether the fact names the option too, or the topic says much the same of it."""
    option, claim = rivals[0].answer, stems(gap.text)
    if gap.kind is Kind.CODE:
        is_named = option in gap.text or f"or {option}" in gap.fact.text
    else:
        is_named = stems(option) <= stems(gap.fact.text)
    return is_named or any(
        len(claim & stems(rival.text)) >= SAME_CLAIM * len(claim)
        or (gap.form == "entry" and _are_kin(gap, rival))
        or (
            gap.kind is Kind.TERM and stems(gap.answer) <= stems(" ".join(rival.after.split()[:4]))
        )
        for rival in rivals
    )


def _are_kin(one: Gap, other: Gap) -> bool:
    return one.fact.id in other.fact.requires or other.fact.id in one.fact.requires
