"""What to ask instead, after an answer that cannot be judged or a wish for options."""

import calendar
import zlib
from collections.abc import Iterable
from dataclasses import replace

from howcome.explainer.language.dictionary import is_word
from howcome.explainer.language.words import keywords
from howcome.explainer.questions.answers import quantities, replies
from howcome.explainer.questions.answers.phrases import content
from howcome.explainer.questions.grading import Judgement, grade, is_yes_or_no
from howcome.explainer.retrieval.models import Embed
from howcome.explainer.topic import Question

MIN_OPTIONS, MAX_OPTIONS = 2, 3  # wrong ones
RELATED = 0.2  # the cosine of a reply with the answer


def may_be_right(question: Question, text: str, embed: Embed | None) -> bool:
    """Tell whether a reply has to do with the answer, which gibberish has not."""
    keys = (question.answer, *question.also_right)
    if not set(keywords(text)).isdisjoint(keywords(" ".join(keys))):
        return True
    typed = content(text)
    is_echo = set(keywords(text)) <= set(keywords(question.prompt))
    if is_echo or not replies.is_attempt(question, text):
        return False
    if 2 * sum(is_word(word) or word[0].isdigit() for word in typed) < len(typed):
        return False
    return embed is None or bool((embed(keys) @ embed([text])[0]).max() > RELATED)


def is_surely_judged(question: Question) -> bool:
    """Tell whether the answer is a choice or a number, which leaves no room for a paraphrase."""
    return bool(
        question.distractors or is_yes_or_no(question) or quantities.amount(question.answer)
    )


def with_own_options(question: Question) -> Question | None:
    """Make a choice from the author's wrong answers, or from the other days or months."""
    series = list(calendar.day_name), list(calendar.month_name)[1:]
    others = [name for names in series if question.answer in names for name in names]
    others.sort(key=lambda name: zlib.crc32((question.prompt + name).encode()))
    return _as_choice(question, (*question.also_wrong, *others))


def with_borrowed_options(question: Question, others: Iterable[Question]) -> Question | None:
    """Make a choice from other questions' answers of the same kind and about the same length."""
    is_amount = bool(quantities.amount(question.answer))
    answers = [
        other.answer
        for other in others
        if other.fact != question.fact and not is_yes_or_no(other)
        if bool(quantities.amount(other.answer)) == is_amount
    ]
    answers.sort(key=lambda answer: abs(len(answer) - len(question.answer)))
    return with_own_options(question) or _as_choice(question, answers)


def _as_choice(question: Question, answers: Iterable[str]) -> Question | None:
    wrong: dict[str, str] = {}
    for answer in answers:
        if len(wrong) < MAX_OPTIONS and grade(question, answer) is not Judgement.RIGHT:
            wrong.setdefault(answer.casefold(), answer)
    if len(wrong) < MIN_OPTIONS:
        return None
    return replace(question, distractors=tuple(wrong.values()))
