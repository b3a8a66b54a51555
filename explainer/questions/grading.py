"""Grades a typed answer by its meaning, and says so where it cannot be sure."""

from dataclasses import replace

from howcome.explainer.key_points.models import SpanReader
from howcome.explainer.language.questions import (
    asks,
    clauses_of,
    gist,
    is_guess,
    seeks_confirmation,
)
from howcome.explainer.language.words import words
from howcome.explainer.questions.answers import (
    choices,
    cores,
    lists,
    notation,
    phrases,
    quantities,
    replies,
    sentences,
    terms,
)
from howcome.explainer.questions.answers.alternatives import with_alternatives
from howcome.explainer.questions.answers.choices import options
from howcome.explainer.questions.answers.judgement import Judgement, right_if
from howcome.explainer.questions.answers.replies import is_yes_or_no, polarity
from howcome.explainer.retrieval.models import Embed, Entail
from howcome.explainer.topic import Question

__all__ = [
    "Judgement",
    "grade",
    "is_named_answer",
    "is_yes_or_no",
    "options",
    "polarity",
    "right_answer_in",
]

MAX_SYMBOL_LENGTH = 3  # of a key for which a single letter is a fair try
MAX_EXTRA_WORDS = 3  # beside the core of an answer; more may well go wrong
MAX_CHARACTERS = 1000  # of a reply that is judged; a longer one is left to the person

_ASKS_FOR_MORE = frozenset({"why", "how", "what", "which", "explain", "reason", "justify"})


def grade(
    question: Question,
    text: str,
    embed: Embed | None = None,
    entail: Entail | None = None,
    reader: SpanReader | None = None,
) -> Judgement:
    """The verdict on a reply. Without the models, a paraphrase is `UNSURE` at best."""
    verdict = _by_whole_answer(question, text, embed, entail)
    is_open = verdict in (Judgement.UNSURE, Judgement.UNCLEAR) and len(text) <= MAX_CHARACTERS
    if reader and is_open and len(question.answer.split()) >= sentences.MIN_WORDS:
        core = cores.with_core_answer(question, reader)
        is_brief = core and len(words(text)) <= len(words(core.answer)) + MAX_EXTRA_WORDS
        if core and is_brief and _by_whole_answer(core, text, None, None) is Judgement.RIGHT:
            return Judgement.RIGHT
    return verdict


def _by_whole_answer(
    question: Question, text: str, embed: Embed | None, entail: Entail | None
) -> Judgement:
    if len(text) > MAX_CHARACTERS:
        return Judgement.RIGHT if text.strip() == question.answer.strip() else Judgement.UNSURE
    question = with_alternatives(question)
    if verdict := _as_written(question, text):
        return verdict
    if (final := replies.without_tag(replies.final_answer(text))) != text:
        return _by_whole_answer(question, final, embed, entail)
    if chosen := choices.by_label(question, text):
        return right_if(chosen == question.answer)
    if verdict := _by_yes_or_no(question, text):
        return verdict
    letter = text.strip(" .)")
    if len(letter) == 1 and letter.isalpha() and len(question.answer) > MAX_SYMBOL_LENGTH:
        # It is a letter where there are no options, unless it is the "k" of "ok".
        return Judgement.NO_ATTEMPT if letter == "k" else Judgement.UNCLEAR
    if replies.is_nod(text) and not notation.is_notation(text):
        return Judgement.NO_ATTEMPT
    is_talk = replies.is_talk(question, text)
    if not is_talk and (verdict := _by_kind(question, text)):
        return verdict
    if replies.admits_ignorance(question, text):
        return Judgement.DOES_NOT_KNOW
    if is_talk:
        return Judgement.UNCLEAR
    if verdict := _by_meaning(question, text, embed, entail):
        return verdict
    is_open = not (
        question.distractors or is_yes_or_no(question) or quantities.amount(question.answer)
    )
    is_attempt = is_open and replies.is_attempt(question, text)
    return Judgement.UNSURE if is_attempt else Judgement.UNCLEAR


def right_answer_in(question: Question, text: str) -> tuple[str, str]:
    """Split a message into a right answer and the question after it: "16, but why so many?".

    Both are empty unless the message has that form. A tag such as "right?" is no question.
    """
    first, *_ = clauses_of(text)
    rest = text.removeprefix(first).lstrip(",;:.!? ")
    if asks(rest) and not (is_guess(rest) or is_yes_or_no(question)):
        answer = first
    elif seeks_confirmation(text):
        answer, rest = gist(text), ""
    else:
        return "", ""
    return (answer, rest) if grade(question, answer) is Judgement.RIGHT else ("", "")


def is_named_answer(question: Question, text: str) -> bool:
    """Tell whether a text is an expected answer, right or wrong, or an option's letter."""
    is_short, question = len(text) <= MAX_CHARACTERS, with_alternatives(question)
    return is_short and bool(_as_written(question, text) or choices.by_label(question, text))


def _as_written(question: Question, text: str) -> Judgement | None:
    """One of the author's own answers. Capitals count only if two of them differ by no more."""
    right = (question.answer, *question.also_right)
    wrong = (*question.distractors, *question.also_wrong)
    for is_same in (notation.is_identical, notation.is_same):
        for key in (*right, *wrong):
            # In a unit, capitals tell a megawatt from a milliwatt.
            if is_same(text, key) and (is_same is notation.is_identical or not _has_unit(key)):
                return right_if(key in right)
    return None


def _has_unit(answer: str) -> bool:
    return bool((amount := quantities.amount(answer)) and amount.unit)


def _by_yes_or_no(question: Question, text: str) -> Judgement | None:
    """If the answer goes on to give a reason, a yes or no is enough unless that was asked for."""
    if is_yes_or_no(question):
        typed = replies.yes_or_no(question, text)
        return None if typed is None else right_if(typed == polarity(question.answer))
    key, typed = map(replies.opening_yes_or_no, (question.answer, text))
    if key is None or typed is None or question.distractors:
        return None
    if key != typed or _ASKS_FOR_MORE.isdisjoint(words(question.prompt)):
        return right_if(key == typed)
    return Judgement.UNSURE if replies.is_nod(text) else None


def _by_kind(question: Question, text: str) -> Judgement | None:
    """By the rules for the kind of answer, and then for the other answers that are words."""
    key, verdict = question.answer, None
    right = [key, *question.also_right]
    wrong = [*question.distractors, *question.also_wrong]
    if any(phrases.is_same_phrase(text, key) for key in right if _is_words(key)):
        return Judgement.RIGHT
    if any(phrases.is_same_phrase(text, key) for key in wrong if _is_words(key)):
        return Judgement.WRONG
    figures = (replace(question, answer=other) for other in right[1:] if other.isdigit())
    if any(quantities.judge(figure, text) is Judgement.RIGHT for figure in figures):
        return Judgement.RIGHT
    if quantities.amount(key):
        verdict = quantities.judge(question, text)
    elif lists.is_list(key) and (verdict := lists.judge(question, text)):
        is_option = question.distractors and choices.by_own_words(question, text) == key
        return Judgement.RIGHT if is_option else verdict
    elif notation.is_notation(key):
        verdict = notation.judge(question, text)
    elif sentences.is_sentence(question):
        return None
    elif chosen := choices.by_own_words(question, text):
        return right_if(chosen == key)
    if verdict is Judgement.RIGHT:
        return verdict
    right, wrong = ([key for key in keys if _is_words(key)] for keys in (right, wrong))
    in_words = phrases.judge(question, right, wrong, text)
    return in_words if in_words is Judgement.RIGHT else verdict or in_words


def _is_words(answer: str) -> bool:
    return not (quantities.amount(answer) or notation.is_notation(answer))


def _by_meaning(
    question: Question, text: str, embed: Embed | None, entail: Entail | None
) -> Judgement | None:
    if is_yes_or_no(question) or not _is_words(question.answer):
        return None
    if sentences.is_sentence(question):
        return sentences.judge(question, text, embed, entail) if embed and entail else None
    paraphrase = terms.nearest_option(question, text, embed) if embed else None
    return paraphrase or terms.judge(question, text, embed, entail)
