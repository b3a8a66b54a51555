"""Checks an answer. It forgives wording and typos, but not a negation or a wrong number."""

import re
import zlib
from collections.abc import Sequence
from enum import Enum, auto
from string import ascii_lowercase

from rapidfuzz import process
from rapidfuzz.distance import OSA

from howcome.explainer.language.words import (
    FUNCTION_WORDS,
    NEGATIONS,
    is_negated,
    is_number,
    is_same_word,
    keywords,
    stem,
    word_class,
    words,
)
from howcome.explainer.retrieval.models import Embed
from howcome.explainer.topic import Question

PARAPHRASE_SIMILARITY = 0.7
PARAPHRASE_MARGIN = 0.1

_YES = word_class("affirmations")
_NO = word_class("denials")
_FILLERS = word_class("fillers")
_LONG_NUMBERS = sorted(word_class("long_numbers"))

_DOES_NOT_KNOW = re.compile(
    r"\b(do not (really |even )?(know|understand|get|remember|follow)|can not (remember|recall)"
    r"|no (idea|clue)|not sure|unsure|dunno|idk|forg[eo]t|give up|tell me|lost|confus\w+|huh)\b"
)
_NO_ATTEMPT = re.compile(
    r"((ok|okay|k|alright|all right|got it|i see|i understand|understood|makes sense|fine|good"
    r"|cool|great|yes|yeah|yep|no|nope|sure|right|pass|next|go on|continue|what|hm+|thanks) ?)*"
)
_HEDGE = re.compile(r"\b(i (think|guess|believe|would say|suppose|reckon)|of course|i am sure)\b")
_AROUND_LABEL = re.compile(r"\b(option|answer|number|the|it|is)\b")
_CLAUSE_END = re.compile(
    r",(?! *(?:row|column))|[;!?]|\.(?!\d)|\b(?:but|because|since|so that|rather)\b", re.IGNORECASE
)
_CONCLUSION = re.compile(r"\b(?:so(?! that)|therefore|thus|hence|which means)\b", re.IGNORECASE)
_ABOUT_OTHER_OPTIONS = re.compile(
    r"(all|both|any|either|each|none|neither)( (of|the|these|those|them|above|others?|previous"
    r"|preceding|listed|two|three|four|answers?|options?|choices?|is|are|correct|true|right))+"
    r"|both|neither"
)


class Judgement(Enum):
    RIGHT = auto()
    WRONG = auto()
    DOES_NOT_KNOW = auto()
    NO_ATTEMPT = auto()
    UNCLEAR = auto()


def options(question: Question) -> list[str]:
    """The choices of a multiple-choice question, mixed, but the same every time.

    One that speaks of the others, as "All of the above" does, comes after them.
    """
    if not question.distractors:
        return []
    choices = (question.answer, *question.distractors)
    mixed = sorted(choices, key=lambda choice: zlib.crc32((question.id + choice).encode()))
    return sorted(mixed, key=lambda choice: _place_among_options(choice.casefold()))


def _place_among_options(choice: str) -> int:
    """Since "None of the above" denies "All of the above" too, it is the very last."""
    about_others = _ABOUT_OTHER_OPTIONS.fullmatch(choice.strip(" .!"))
    return 0 if not about_others else 2 if choice.startswith(("no", "neither")) else 1


def is_yes_or_no(question: Question) -> bool:
    return words(question.answer) in (["yes"], ["no"])


def polarity(text: str) -> bool | None:
    """Whether a text begins by saying yes or no."""
    said = words(text)
    if _DOES_NOT_KNOW.search(" ".join(said)) or not said:
        return None
    if said[0] == "not" and any(map(is_number, said[1:2])):
        return None  # "not 16" denies the number
    if said[0] in _YES | _NO:
        return said[0] in _YES
    short_form = re.fullmatch(r"(i do|of course)( not)?( think so)?", " ".join(said))
    return not short_form[2] if short_form else None


def grade(question: Question, text: str, embed: Embed | None = None) -> Judgement:
    """The verdict on a reply. A paraphrase that shares no words is recognised only by `embed`."""
    chosen = _chosen_option(question, text)
    if chosen is not None:
        return Judgement.RIGHT if chosen == question.answer else Judgement.WRONG
    said = " ".join(words(text))
    if is_yes_or_no(question) and (said_yes := _yes_or_no(question, text)) is not None:
        return Judgement.RIGHT if said_yes == polarity(question.answer) else Judgement.WRONG
    if _NO_ATTEMPT.fullmatch(said):
        return Judgement.NO_ATTEMPT
    verdict = _by_words(question, text)
    if verdict is not None:
        return verdict
    if _DOES_NOT_KNOW.search(said):
        return Judgement.DOES_NOT_KNOW
    return _by_meaning(question, text, embed) if embed else Judgement.UNCLEAR


def _chosen_option(question: Question, text: str) -> str | None:
    """The answer meant by its own words, by its letter or number, or by words that only it has."""
    choices = options(question)
    for choice in choices or [question.answer]:
        if words(choice) == words(text):
            return choice
    said = _AROUND_LABEL.sub("", _HEDGE.sub("", " ".join(words(text)))).split()
    lettered = re.match(r"\W*([a-z])\)", text.lower())
    label = lettered[1] if lettered else " ".join(said)
    numeric = any(is_number(word) for choice in choices for word in words(choice))
    for place, choice in enumerate(choices):
        by_number = not numeric and re.fullmatch(rf"{place + 1}((st|nd|rd|th)( 1)?)?", label)
        if label == ascii_lowercase[place : place + 1] or by_number:
            return choice
    telling = set(keywords(text)) - {"1"}
    fitting = [choice for choice in choices if telling and telling <= set(keywords(choice))]
    return fitting[0] if len(fitting) == 1 and not is_negated(said) else None


def _yes_or_no(question: Question, text: str) -> bool | None:
    """A plain yes or no, or an echo of the question such as "it does" or "that's not a win"."""
    plain = polarity(text)
    said = _HEDGE.sub("", " ".join(words(text))).split()
    if plain is not None or not said or _DOES_NOT_KNOW.search(" ".join(said)):
        return plain
    if said[0] in (_YES | _NO) - {"not"} or said in (["so"], ["not"]):
        return said[0] not in _NO
    asked = words(re.split(r"(?<=[.!]) ", question.prompt)[-1])
    news = [word for word in said if word not in FUNCTION_WORDS | NEGATIONS]
    echoes = all(any(is_same_word(word, other) for other in asked) for word in news)
    has_verb = bool(news) or not {"is", "does", "can", "may", "are", "do"}.isdisjoint(said)
    return not is_negated(said) if echoes and has_verb else None


def _by_words(question: Question, text: str) -> Judgement | None:
    """Decided by the first clause that affirms an answer; denying the right one is wrong."""
    right = [_terms(answer) for answer in (question.answer, *question.also_right)]
    wrong = [_terms(answer) for answer in (*question.distractors, *question.also_wrong)]
    clauses = [_clause(part, right) for part in _conclusion_first(text)]
    known = {
        *keywords(question.prompt),
        *(stem(word) for terms in right + wrong for word in terms),
    }
    denies_right = False
    for clause in clauses:
        if _DOES_NOT_KNOW.search(" ".join(clause)):
            continue
        on_topic = known.issuperset(keywords(" ".join(clause)))
        right_at = _best_match(right if on_topic else _with_content(right), clause)
        wrong_at = _best_match(wrong if on_topic else _with_content(wrong), clause)
        if "or" in clause and right_at and (wrong_at or _has_other_number(clause, right)):
            return Judgement.UNCLEAR
        if right_at and (not wrong_at or right_at < wrong_at):
            given = [*right, words(question.prompt)]
            return Judgement.WRONG if _has_other_number(clause, given) else Judgement.RIGHT
        if wrong_at or (not is_negated(clause) and _is_rival_value(clause, right[0])):
            return Judgement.WRONG
        affirmed = [word for word in clause if word not in NEGATIONS]
        denies_right |= is_negated(clause) and _best_match(right, affirmed) is not None
    return Judgement.WRONG if denies_right else None


def _conclusion_first(text: str) -> list[str]:
    """The clauses of a reply. In "row 2 is hollow, so C2", the reason is not the answer."""
    parts = reversed(_CONCLUSION.split(text))
    return [clause for part in parts for clause in _CLAUSE_END.split(part)]


def _terms(answer: str) -> list[str]:
    return [word for word in words(answer) if word not in _FILLERS] or words(answer)


def _with_content(answers: Sequence[list[str]]) -> list[list[str]]:
    """Without answers such as "I", which also turn up in a sentence about something else."""
    return [terms for terms in answers if not FUNCTION_WORDS.issuperset(terms)]


def _clause(part: str, right: Sequence[Sequence[str]]) -> list[str]:
    said = " ".join(words(" ".join(map(_mend_number_word, part.split()))))
    if any(map(_is_grid_place, right[0])):
        said = re.sub(r"\b(?:column )?([a-z]) (?:row )?(\d)\b", r"\1\2", said)
        said = re.sub(r"\b(?:row )?(\d) ?(?:column )?([a-z])\b", r"\2\1", said)
    return _HEDGE.sub("", said).split()


def _mend_number_word(word: str) -> str:
    near = process.extractOne(word.lower(), _LONG_NUMBERS, scorer=OSA.distance, score_cutoff=1)
    return near[0] if near and word != "there" and is_same_word(word.lower(), near[0]) else word


def _best_match(answers: Sequence[Sequence[str]], clause: Sequence[str]) -> tuple[int, int] | None:
    """The best rank of an answer that the clause states: the earlier, then the longer."""
    ranks = []
    for terms in answers:
        places = [
            next((place for place, word in enumerate(clause) if is_same_word(word, term)), None)
            for term in terms
        ]
        found = [place for place in places if place is not None]
        if terms and len(found) == len(terms) and is_negated(terms) == is_negated(clause):
            ranks.append((min(found), -len(terms)))
    return min(ranks, default=None)


def _is_grid_place(word: str) -> bool:
    return re.fullmatch(r"[a-z]\d+", word) is not None


def _is_value(word: str) -> bool:
    return is_number(word) or _is_grid_place(word)


def _is_rival_value(clause: Sequence[str], answer: Sequence[str]) -> bool:
    kinds = (is_number, _is_grid_place)
    return any(any(map(is_kind, answer)) and any(map(is_kind, clause)) for is_kind in kinds)


def _has_other_number(clause: Sequence[str], allowed: Sequence[Sequence[str]]) -> bool:
    known = {word for terms in allowed for word in terms}
    # In "the square one", "one" is no number.
    counted = [word for word in clause if _is_value(word) and (word != "1" or clause[0] == "1")]
    return not known.issuperset(counted)


def _by_meaning(question: Question, text: str, embed: Embed) -> Judgement:
    right = [question.answer, *question.also_right]
    wrong = [*question.distractors, *question.also_wrong]
    if is_negated(words(text)) or not wrong:
        return Judgement.UNCLEAR
    vectors = embed([text, *right, *wrong])
    similarity = vectors[1:] @ vectors[0]
    to_right, to_wrong = similarity[: len(right)].max(), similarity[len(right) :].max()
    if max(to_right, to_wrong) < PARAPHRASE_SIMILARITY:
        return Judgement.UNCLEAR
    if abs(to_right - to_wrong) < PARAPHRASE_MARGIN:
        return Judgement.UNCLEAR
    return Judgement.RIGHT if to_right > to_wrong else Judgement.WRONG
