"""An answer of a few words: it is right if a reply affirms them, and nothing that rivals them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from howcome.explainer.language.dictionary import lemmas, verb_forms
from howcome.explainer.language.words import (
    FUNCTION_WORDS,
    NEGATIONS,
    SYNONYMS,
    is_negated,
    is_number,
    keywords,
    stem,
    word_class,
    words,
)
from howcome.explainer.questions.answers.judgement import Judgement
from howcome.explainer.questions.answers.replies import clauses, is_nod, said
from howcome.explainer.questions.answers.spelling import is_meant
from howcome.explainer.topic import Question

_SIGNS = re.compile(r"(?<=\w)[+#]+")
_YEAR = re.compile(r"(?:1[5-9]|20)\d\d")
_COMING = frozenset({"next", "following"})
_FILLERS = word_class("fillers")
_EMPTY = FUNCTION_WORDS | NEGATIONS | word_class("answering") | {"1"}  # as in "the square one"


@dataclass(frozen=True)
class _Match:
    """Where each word of an answer stands in a clause."""

    answer: str
    places: tuple[int, ...]

    @property
    def rank(self) -> tuple[int, int]:
        return min(self.places), -len(self.places)


def judge(
    question: Question, right: Sequence[str], wrong: Sequence[str], text: str
) -> Judgement | None:
    """By the first clause that affirms one of the answers. Denying a right one is wrong."""
    everything = " ".join([question.prompt, question.answer, *question.also_right, *right, *wrong])
    known = set(map(_meaning, words(everything)))
    parts = clauses(question, text)
    if any(is_same_phrase(text, answer) for answer in right):
        return Judgement.RIGHT
    denies_right = False
    for part in parts:
        clause = _clause(part, question.answer)
        news = {
            at
            for at, word in enumerate(clause)
            if word not in _EMPTY and _meaning(word) not in known
        }
        ours, theirs = (_best_match(keys, clause, on_topic=not news) for keys in (right, wrong))
        if ours and (not theirs or ours.rank < theirs.rank or "or" in clause):
            if _has_other_value(clause, [question.prompt, question.answer, *right]):
                return Judgement.UNCLEAR if "or" in clause else Judgement.WRONG
            is_hedged = "or" in clause and "or" not in words(ours.answer) and bool(theirs or news)
            is_hedged |= any(
                _is_other_guess(other, right, known) for other in parts if other != part
            )
            if is_hedged:
                return Judgement.UNCLEAR
            is_doubtful = _is_qualified(ours, clause, news) or _is_turned_round(ours)
            return Judgement.UNSURE if is_doubtful else Judgement.RIGHT
        if theirs or (not is_negated(clause) and _is_rival_value(clause, question.answer, right)):
            return Judgement.WRONG
        affirmed = [word for word in clause if word not in NEGATIONS]
        denies_right |= is_negated(clause) and bool(
            _best_match(right, affirmed, on_topic=not news)
        )
    return Judgement.WRONG if denies_right else None


def content(text: str) -> list[str]:
    """The words that a phrase cannot do without."""
    return _terms(said(text))


def is_same_phrase(text: str, answer: str) -> bool:
    """Tell whether a text has the words of an answer, but for their forms and small slips."""
    ours, theirs = content(text) or said(text), content(answer) or words(answer)
    if not theirs or signs(text) != signs(answer):
        return False
    is_word_for_word = len(ours) == len(theirs) and all(map(is_meant, ours, theirs))
    typed, meant = ("".join(it).removesuffix("s") for it in (ours, theirs))
    is_respaced = typed == meant and typed.isalpha() and len(ours) != len(theirs)
    return is_word_for_word or is_respaced


def _terms(spoken: Sequence[str]) -> list[str]:
    """A last "a" is no article, as in "vitamin A"."""
    return [word for word in spoken[:-1] if word not in _FILLERS] + [
        word for word in spoken[-1:] if word not in _FILLERS or (word == "a" and len(spoken) > 1)
    ]


def signs(text: str) -> list[str]:
    """Those that are part of a name, as in "C++"."""
    return _SIGNS.findall(text)


def _meaning(word: str) -> str:
    return str(SYNONYMS.get(stem(word), stem(word)))


def _clause(part: str, key: str) -> list[str]:
    """A place on a grid, such as "row 2, column C", becomes "c2"."""
    spoken = said(_SIGNS.sub(lambda found: "x" * len(found[0]), part))
    if not any(map(_is_grid_place, words(key))):
        return spoken
    clause: list[str] = []
    for word in (it for it in spoken if it not in ("row", "column")):
        pair = "".join(clause[-1:]) + word
        place = next(filter(_is_grid_place, (pair, pair[::-1])), "") if len(pair) == 2 else ""
        if place and len(word) == 1:
            clause[-1] = place
        else:
            clause.append(word[::-1] if len(word) == 2 and _is_grid_place(word[::-1]) else word)
    return clause


def _best_match(answers: Sequence[str], clause: list[str], *, on_topic: bool) -> _Match | None:
    """The earliest, then the longest. "I" answers nothing in a sentence about something else."""
    matches = []
    for answer in answers:
        terms = _terms(words(answer)) or words(answer)
        if is_negated(terms) != is_negated(clause) or not (on_topic or keywords(answer)):
            continue
        places: list[int] = []
        for term in terms:
            free = (at for at in range(len(clause)) if at not in places)
            places += [at for at in free if is_meant(clause[at], term)][:1]
        if terms and len(places) == len(terms):
            matches.append(_Match(answer, tuple(places)))
    return min(matches, key=lambda match: match.rank, default=None)


def _is_qualified(match: _Match, clause: list[str], news: set[int]) -> bool:
    """Whether a word beside it may make it another thing, as in "West Virginia"."""
    beside = {place + side for place in match.places for side in (-1, 1)} - set(match.places)
    return not all(_is_harmless(match, clause, at) for at in beside & news)


def _is_harmless(match: _Match, clause: list[str], at: int) -> bool:
    """Tell whether the word at a place beside the answer leaves it the same thing."""
    word, parts = clause[at], set(lemmas(clause[at]))
    if at < min(match.places) and word in word_class("prepositions"):
        return False  # "the day before Monday"
    if parts in ({"VERB"}, {"ADV"}):
        return True
    if match.answer in word_class("weekdays") | word_class("months") and word in _COMING:
        return at < min(match.places) or at == len(clause) - 1
    if at != len(clause) - 1:
        return False
    is_particle = "ADV" in parts and "NOUN" not in parts  # "a day off", "the Monday after"
    is_title = len(match.places) > 1 and match.answer.split()[-1].istitle()
    return is_particle or (is_title and _YEAR.fullmatch(word) is not None)


def _is_turned_round(match: _Match) -> bool:
    """Order matters in "left to right", but not in "short dark square"."""
    if list(match.places) == sorted(match.places):
        return False
    inner = words(match.answer)[1:-1]
    return any(word in FUNCTION_WORDS or "VBZ" in verb_forms(word) for word in inner)


def _is_other_guess(part: str, right: Sequence[str], known: set[str]) -> bool:
    """A lone word in a clause of its own, as in "Denver, Albany, Boston"."""
    lone = [word for word in said(part) if word != "or"]
    if len(lone) != 1 or lone[0] in _EMPTY or is_nod(lone[0]) or _meaning(lone[0]) in known:
        return False
    return not any(is_same_phrase(part, answer) for answer in right)


def _is_grid_place(word: str) -> bool:
    return word[:1].isalpha() and word[1:].isdecimal()


def _is_rival_value(clause: Sequence[str], key: str, right: Sequence[str]) -> bool:
    """Whether it has another number or place than the key, if that is judged here."""
    ours = [word for word in words(key) if key in right]
    rivals = [word for word in clause if word not in ours]
    kinds = (is_number, _is_grid_place)
    return any(any(map(is_kind, ours)) and any(map(is_kind, rivals)) for is_kind in kinds)


def _has_other_value(clause: Sequence[str], allowed: Sequence[str]) -> bool:
    known = set(words(" ".join(allowed)))
    values = (word for word in clause if is_number(word) or _is_grid_place(word))
    has_values = any(is_number(word) or _is_grid_place(word) for word in words(allowed[1]))
    return has_values and not known.issuperset(w for w in values if w != "1" or clause[0] == "1")
