"""The few words of a long answer that its question asks for, as the reader finds them."""

from dataclasses import replace

from howcome.explainer.key_points.models import SpanReader
from howcome.explainer.language.questions import AnswerType, answer_type
from howcome.explainer.language.words import is_negated, keywords, words
from howcome.explainer.topic import Question

SURE_ABOVE = 0  # the reader's log-odds
MAX_CORE_WORDS = 8


def with_core_answer(question: Question, reader: SpanReader) -> Question | None:
    """Give the question with only the core of its answer, if the reader is sure of one.

    A reason, a method or a comparison has no core, and a denied answer must keep its denial.
    """
    key = question.answer.replace("`", "")
    asks_for_two = not {"difference", "differ", "and", "explain"}.isdisjoint(
        words(question.prompt)
    )
    if (
        question.distractors
        or asks_for_two
        or answer_type(question.prompt) is not AnswerType.FACTOID
    ):
        return None
    [span] = reader.find_spans([(question.prompt, key)])
    core = key[span.start : span.end].strip(" .,")
    asked = set(keywords(question.prompt))
    is_news = not set(keywords(core)) <= asked
    is_sure = span.margin > SURE_ABOVE and len(core.split()) <= MAX_CORE_WORDS
    if not (is_sure and is_news) or is_negated(words(key[: span.start])):
        return None
    # To "which edges?", "outside" is enough.
    news = [word for word in core.partition(" (")[0].split() if asked.isdisjoint(keywords(word))]
    return replace(question, answer=core, also_right=(" ".join(news),) if news else ())
