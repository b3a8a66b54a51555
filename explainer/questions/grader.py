"""A second opinion on an answer that the rules leave unsure, and the limits on trusting it."""

from dataclasses import dataclass
from typing import Protocol

from howcome.explainer.language.sentences import sentences as sentences_of
from howcome.explainer.language.words import (
    is_negated,
    is_number,
    keywords,
    stem,
    word_class,
    words,
)
from howcome.explainer.questions.answers import sentences
from howcome.explainer.questions.grading import MAX_CHARACTERS, Judgement
from howcome.explainer.retrieval.models import Embed, Entail
from howcome.explainer.topic import Question

ON_SUBJECT = 0.2  # the cosine of each sentence of a reply with the question and its answer
PLAUSIBLE_ABOVE = -0.5  # the local models' log-odds that a reply is right

_ON_MARKING = frozenset(map(stem, word_class("on_marking")))


@dataclass(frozen=True)
class Opinion:
    """`missing` is the part of the right answer that the reply lacks."""

    judgement: Judgement = Judgement.UNSURE
    missing: str = ""


class Grader(Protocol):
    def grade(self, question: Question, text: str) -> Opinion:
        """Right, wrong or unsure. It raises nothing."""


def second_opinion(
    grader: Grader, question: Question, text: str, embed: Embed, entail: Entail
) -> Opinion:
    """A reply may try to instruct the grader, so its word alone never makes an answer right."""
    if len(text) > MAX_CHARACTERS or not _is_only_an_answer(question, text, embed):
        return Opinion()
    opinion = grader.grade(question, text)
    if opinion.judgement is Judgement.RIGHT:
        is_plausible = _is_plausible(question, text, embed, entail)
        return Opinion(Judgement.RIGHT) if is_plausible else Opinion()
    if opinion.judgement is Judgement.WRONG:
        return Opinion(Judgement.WRONG, _quoted(opinion.missing, question.answer, text))
    return Opinion()


def _is_only_an_answer(question: Question, text: str, embed: Embed) -> bool:
    subject = f"{question.prompt} {question.answer}"
    if _ON_MARKING.intersection(keywords(text)).difference(keywords(subject)):
        return False
    vectors = embed([subject, *sentences_of(text)])
    return bool((vectors[1:] @ vectors[0] > ON_SUBJECT).all())


def _is_plausible(question: Question, text: str, embed: Embed, entail: Entail) -> bool:
    """Near a right answer, and not one with a denial or a number changed."""
    said, keys = words(text), [words(key) for key in (question.answer, *question.also_right)]
    agrees = any(
        is_negated(key) == is_negated(said) and set(filter(is_number, key)) - {"1"} <= set(said)
        for key in keys
    )
    found = sentences.compare(question, text, embed, entail) if agrees else None
    return found is not None and found.score > PLAUSIBLE_ABOVE


def _quoted(missing: str, key: str, text: str) -> str:
    """The author's own words are shown, never the grader's, and only if the reply lacks them."""
    missing = missing.strip(" .")
    start = key.lower().find(missing.lower())
    is_lacking = not set(keywords(missing)) <= set(keywords(text))
    return key[start : start + len(missing)] if start >= 0 and is_lacking else ""
