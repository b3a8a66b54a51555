"""An answer that is a sentence. Small models judge those poorly, so only clear cases are marked.

`benchmarks/checks/fit.py` fits the weights and the two thresholds.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import logit

from howcome.explainer.language.dictionary import lemmas
from howcome.explainer.language.edits import has_swapped_roles, has_word_replaced
from howcome.explainer.language.words import (
    FUNCTION_WORDS,
    NEGATIONS,
    is_negated,
    is_number,
    keywords,
    stem,
    words,
)
from howcome.explainer.questions.answers.judgement import Judgement
from howcome.explainer.questions.answers.spelling import is_meant
from howcome.explainer.questions.answers.terms import are_rivals
from howcome.explainer.retrieval.models import Embed, Entail
from howcome.explainer.topic import Question

MIN_WORDS = 5
MAX_KEY_WORDS = 60  # in a longer key, the models overlook what matters
RELATED = 0.5  # the cosine of two texts, below which they are not compared further
UNLIKE_WORDS, SAME_WORDS = 0.4, 0.9  # cosines of two words
MAX_GIST_WORDS = 7  # that carry meaning, in a key of which a reply may leave some out
GIST_SHARE, GIST_ENTAILED_ABOVE = 0.6, 0.8
MAX_LOG_ODDS = 6

WEIGHTS = {
    "bias": -0.503,
    "entails": 0.101,
    "is_entailed": 0.070,
    "is_contradicted": -0.099,
    "covered": 0.984,
    "least_covered": 0.984,
    "missing": -0.256,
}
RIGHT_ABOVE = 0.754
CONTRADICTS_ABOVE = 0.885


@dataclass(frozen=True)
class Comparison:
    """Of a reply with the nearest of the right answers."""

    features: Mapping[str, float]
    contradiction: float  # the lesser of the chances that either contradicts the other
    may_be_praised: bool
    names_other_thing: bool
    has_gist: bool  # it has most words of a short answer, and little else

    @property
    def score(self) -> float:
        """The log-odds that the reply is right."""
        return sum(WEIGHTS[name] * value for name, value in self.features.items())


def is_sentence(question: Question) -> bool:
    """Tell whether a question's answer is long enough to be graded as a sentence."""
    return not question.distractors and len(words(question.answer)) >= MIN_WORDS


def judge(question: Question, text: str, embed: Embed, entail: Entail) -> Judgement | None:
    """Grade a reply to a question whose answer is a sentence."""
    if not (found := compare(question, text, embed, entail)):
        return None
    if found.contradiction > CONTRADICTS_ABOVE:
        # The models alone take "newest" to contradict "last".
        is_sure = found.names_other_thing or not found.may_be_praised
        return Judgement.WRONG if is_sure else Judgement.UNSURE
    is_right = found.may_be_praised and (found.score > RIGHT_ABOVE or found.has_gist)
    return Judgement.RIGHT if is_right else Judgement.UNSURE


def compare(question: Question, text: str, embed: Embed, entail: Entail) -> Comparison | None:
    """None if the reply is far from every right answer, or nearer to a wrong one."""
    right = (question.answer, *question.also_right)
    vectors = embed([text, *right, *question.also_wrong])
    cosines = vectors[1:] @ vectors[0]
    nearest = int(cosines.argmax())
    if nearest >= len(right) or cosines[nearest] <= RELATED:
        return None
    key = right[nearest].replace("`", "")
    wanted, typed = _content(key), _content(text)
    if not (wanted and typed) or len(key.split()) > MAX_KEY_WORDS:
        return None
    contradicts, entails = entail(key, [text])[0]
    is_contradicted, is_entailed = entail(text, [key])[0]
    covered = coverage(wanted, typed, embed)
    # Repeating the question shows nothing.
    asked = set(keywords(question.prompt))
    is_news = np.array([stem(word) not in asked for word in wanted])
    news = covered[is_news] if is_news.any() else covered
    features = {
        "bias": 1.0,
        "entails": _log_odds(entails),
        "is_entailed": _log_odds(is_entailed),
        "is_contradicted": _log_odds(is_contradicted),
        "covered": float(covered.mean()),
        "least_covered": float(news.min()),
        "missing": math.log1p((1 - news).sum()),
    }
    is_changed = is_altered(wanted, typed) or has_swapped_roles(key, text)
    is_changed |= has_word_replaced(key, text)
    is_denied = is_negated(words(key)) != is_negated(words(text))
    contradiction = float(min(contradicts, is_contradicted))
    is_on_it = coverage(typed, [*wanted, *words(question.prompt)], embed).mean() >= GIST_SHARE
    # An author means every word of a key. One that was cut from a sentence has incidental ones.
    is_short = question.is_written and len(wanted) <= MAX_GIST_WORDS
    is_short &= max(entails, is_entailed) > GIST_ENTAILED_ABOVE
    has_gist = is_short and is_on_it and news.mean() >= GIST_SHARE and news.sum() > 1
    names_other_thing = _has_other_noun(wanted, typed) and _has_other_noun(typed, wanted)
    may_be_praised = not (is_changed or is_denied)
    return Comparison(features, contradiction, may_be_praised, names_other_thing, bool(has_gist))


def _has_other_noun(these: Sequence[str], those: Sequence[str]) -> bool:
    nouns = (word for word in these if "NOUN" in lemmas(word) and "ADJ" not in lemmas(word))
    return not all(_is_among(noun, those) for noun in nouns)


def _content(text: str) -> list[str]:
    return [word for word in dict.fromkeys(words(text)) if word not in FUNCTION_WORDS | NEGATIONS]


def coverage(wanted: Sequence[str], typed: Sequence[str], embed: Embed) -> NDArray[np.float64]:
    """For each word of the key, from 0 to 1, how nearly the reply has it."""
    vectors = embed([*wanted, *typed])
    cosines = (vectors[: len(wanted)] @ vectors[len(wanted) :].T).max(axis=1)
    nearness = np.asarray(np.interp(cosines, (UNLIKE_WORDS, SAME_WORDS), (0, 1)), np.float64)
    nearness[[is_number(word) or len(word) == 1 for word in wanted]] = 0
    nearness[[_is_among(word, typed) for word in wanted]] = 1
    return nearness


def _is_among(word: str, typed: Sequence[str]) -> bool:
    return any(stem(other) == stem(word) or is_meant(other, word) for other in typed)


def is_altered(wanted: Sequence[str], typed: Sequence[str]) -> bool:
    """Whether a number or a term has given way to its rival, which the models often overlook."""
    lacking = [word for word in wanted if not _is_among(word, typed)]
    extra = [word for word in typed if not _is_among(word, wanted)]
    return any(are_rivals(word, other) for word in extra for other in lacking)


def _log_odds(chance: float) -> float:
    return float(np.clip(logit(chance), -MAX_LOG_ODDS, MAX_LOG_ODDS))
