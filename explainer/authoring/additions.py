"""What a language model proposes for a fact, and the check that each proposal must pass."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from howcome.explainer.language.sentences import is_finished, leans_back
from howcome.explainer.language.words import is_negated, keywords, words
from howcome.explainer.retrieval.models import CrossEncoders
from howcome.explainer.retrieval.support import (
    ENTAILED_ABOVE,
    adds_no_literals,
    is_plain,
    is_supported,
    keeps_literals,
)

COPY_ABOVE = 0.85  # the share of their words that two texts have in common
MIN_KEPT_SHARE = 0.8  # of a fact's keywords, when it is rewritten to stand alone
MIN_SHARED = 0.6  # of a misconception's keywords, with its fact
CONTRADICTED_ABOVE = 0.9
MIN_SPAN = 2  # the reader's log-odds that the fact answers a question
MIN_SPAN_LOSS = 4  # by which those fall when the answer is taken out
MAX_ANSWER_WORDS = 8


@dataclass(frozen=True)
class Excerpt:
    """A fact where it stands: under its heading, and after the `earlier` facts of its block."""

    heading: str
    earlier: tuple[str, ...]
    fact: str


@dataclass(frozen=True)
class Additions:
    """Any may be empty. `alone` is the fact rewritten, and `requires` an earlier fact's text."""

    alone: str = ""
    rewording: str = ""
    example: str = ""
    question: str = ""
    answer: str = ""
    wrong: tuple[str, ...] = ()
    misconception: str = ""
    requires: str = ""


class AdditionWriter(Protocol):
    def write(self, excerpt: Excerpt) -> Additions:
        """Proposals, which nobody has checked yet."""


def supported(proposed: Additions, excerpt: Excerpt, encoders: CrossEncoders) -> Additions:
    """Those that the source supports, and that say more than a copy of the fact would."""
    check = _Check(excerpt, encoders)
    wrong = check.wrong_options(proposed.question, proposed.answer, proposed.wrong)
    is_asked = bool(wrong) and check.question(proposed.question, proposed.answer)
    alone = proposed.alone if check.alone(proposed.alone) else ""
    rewording = proposed.rewording if check.rewording(proposed.rewording, alone) else ""
    return Additions(
        alone=alone,
        rewording=rewording,
        example=proposed.example if check.example(proposed.example, (alone, rewording)) else "",
        question=proposed.question if is_asked else "",
        answer=proposed.answer if is_asked else "",
        wrong=wrong if is_asked else (),
        misconception=proposed.misconception * check.misconception(proposed.misconception),
        requires=proposed.requires * check.requirement(proposed.requires),
    )


class _Check:
    def __init__(self, excerpt: Excerpt, encoders: CrossEncoders) -> None:
        self._excerpt, self._fact, self._encoders = excerpt, excerpt.fact, encoders
        leaned_on = excerpt.earlier[-1:] if leans_back(excerpt.fact) else ()
        self._sources = (*leaned_on, excerpt.fact)
        self._all = " ".join([excerpt.heading, *excerpt.earlier, excerpt.fact])

    def alone(self, text: str) -> bool:
        is_needed = leans_back(self._fact) and not leans_back(text) and "\n" not in self._fact
        return is_needed and _share(self._fact, text) >= MIN_KEPT_SHARE and self._is_same(text)

    def rewording(self, text: str, alone: str) -> bool:
        return not _is_copy(text, (self._fact, alone)) and self._is_same(text)

    def example(self, text: str, others: Sequence[str]) -> bool:
        """The fact with some words left out is no example of it."""
        is_new = _share(text, " ".join(self._sources)) < 1 and not _is_copy(text, others)
        return is_new and is_supported(text, self._sources, self._encoders.entail)

    def misconception(self, text: str) -> bool:
        """Any two sentences on different things seem at odds, so it must be on the same one."""
        is_on_fact = _share(text, self._fact) >= MIN_SHARED and not leans_back(text)
        if not (is_on_fact and is_finished(text) and is_plain(text, self._all)):
            return False
        chances = self._encoders.entail(text, [*self._excerpt.earlier, self._fact])
        mutual = min(chances[-1, 0], self._encoders.entail(self._fact, [text])[0, 0])
        return bool(mutual > CONTRADICTED_ABOVE and chances[:, 1].max() < 1 - ENTAILED_ABOVE)

    def question(self, prompt: str, answer: str) -> bool:
        """The fact answers it, and no longer does once the answer's words are taken out."""
        is_fair = len(answer.split()) <= MAX_ANSWER_WORDS and _share(answer, prompt) < 0.5
        is_own = adds_no_literals(prompt, self._all) and adds_no_literals(answer, self._fact)
        quoted = rf"(?<!\w){re.escape(answer.rstrip('.'))}(?!\w)"
        without, count = re.subn(quoted, "", self._fact, flags=re.IGNORECASE)
        if not (prompt.endswith("?") and keywords(answer) and is_fair and is_own and count):
            return False
        lead = " ".join(self._sources[:-1])
        whole, rest = (
            self._encoders.read(prompt, [f"{lead} {text}".strip()])[0]
            for text in (self._fact, without)
        )
        return bool(whole > MIN_SPAN and whole - rest > MIN_SPAN_LOSS)

    def wrong_options(self, prompt: str, answer: str, wrong: Sequence[str]) -> tuple[str, ...]:
        """Not what the source says too, and not the answer in other words."""
        distinct = {" ".join(words(each)): each for each in wrong if is_plain(each, self._all)}
        return tuple(
            option
            for option in distinct.values()
            if keywords(option)
            and _share(option, self._fact) < 1
            and _share(answer, option) < 1
            and self._excludes(f"{prompt} {answer}", f"{prompt} {option}")
        )

    def requirement(self, earlier: str) -> bool:
        """The fact leans on it, or takes up two of its words that the heading does not have."""
        shared = set(keywords(earlier)) & set(keywords(self._fact))
        is_taken_up = len(shared - set(keywords(self._excerpt.heading))) >= 2
        return earlier in self._excerpt.earlier and (earlier in self._sources or is_taken_up)

    def _excludes(self, right: str, wrong: str) -> bool:
        return bool(self._encoders.entail(wrong, [right])[0, 0] > CONTRADICTED_ABOVE)

    def _is_same(self, text: str) -> bool:
        """It follows from the fact, and the fact from it, so no condition has been lost."""
        entail = self._encoders.entail
        return (
            keeps_literals(text, self._fact)
            and is_negated(words(text)) == is_negated(words(self._fact))
            and is_supported(text, self._sources, entail)
            and bool(entail(self._fact, [text])[0, 1] > 0.5)
        )


def _share(text: str, other: str) -> float:
    """Of a text's keywords, those that the other has."""
    own = set(keywords(text))
    return len(own.intersection(keywords(other))) / max(len(own), 1)


def _is_copy(text: str, others: Sequence[str]) -> bool:
    own = set(words(text))
    theirs = (set(words(other)) for other in others)
    return any(len(own & each) >= COPY_ABOVE * len(own | each) for each in theirs)
