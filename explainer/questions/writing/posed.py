"""Questions that a document poses and then answers, as a page of frequent questions does."""

import re
from collections.abc import Iterator

from howcome.explainer.key_points.genres import is_aside
from howcome.explainer.key_points.prose import is_verb, plain_sentences, stems
from howcome.explainer.key_points.references import points_back
from howcome.explainer.language.sentences import is_finished
from howcome.explainer.language.words import word_class
from howcome.explainer.questions.writing.proposals import Proposal
from howcome.explainer.topic import Block

MAX_ANSWER_WORDS = 45
MIN_NEWS = 2  # words of the answer that carry meaning, and are not in the question


def posed_questions(block: Block, index: int) -> Iterator[Proposal]:
    """Ask a section's heading of its first fact, or a fact's first sentence of its second."""
    sentences = list(plain_sentences(block.facts[index].text))
    if index == 0:
        sentences.insert(0, re.sub(r"^[\d.]+ ", "", block.title.rpartition(": ")[2]))
    question, answer, *_ = *sentences, "", ""
    if not (answer and _is_posed(question)):
        return
    opening = re.match(r"(Yes|No)\b[,.!]", answer)
    if opening:
        yield Proposal(question, opening[1].lower())
    elif _answers(question, answer):
        yield Proposal(question, answer.rstrip("."))


def _is_posed(sentence: str) -> bool:
    first = sentence.partition(" ")[0].lower()
    opens = first in word_class("wh_words") | word_class("auxiliaries")
    is_single = sentence.endswith("?") and sentence.count("?") == 1
    has_verb = not word_class("auxiliaries").isdisjoint(sentence.lower().split()) or any(
        map(is_verb, sentence.split()[1:])
    )
    return opens and is_single and has_verb and bool(stems(sentence)) and not points_back(sentence)


def _answers(question: str, sentence: str) -> bool:
    """A whole statement answers if it takes up a word of the question, and adds some."""
    is_statement = is_finished(sentence) and not (sentence.endswith(":") or is_aside(sentence))
    asked, said = stems(question), stems(sentence)
    is_fit = is_statement and len(sentence.split()) <= MAX_ANSWER_WORDS
    if question.startswith(("What is ", "What are ")) and len(asked) == 1:  # it wants a meaning
        is_fit &= not {"is", "are", "means"}.isdisjoint(sentence.split())
    return is_fit and bool(asked & said) and len(said - asked) >= MIN_NEWS
