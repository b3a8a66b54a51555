"""Questions for plain notes: a fact with a gap to fill, and wrong options from the same topic.

A question is fair if the rest of the sentence does not give the answer away, if no other fact
reads the same around the gap, and if all options have the same form.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from howcome.explainer.language.grammar import fixed
from howcome.explainer.language.words import (
    ABOUT_TALK,
    FUNCTION_WORDS,
    NEGATIONS,
    stem,
    word_class,
)
from howcome.explainer.topic import Block, Fact, Question

GAP = "____"
WRONG_OPTIONS = 3
MIN_WRONG_OPTIONS = 2
MIN_CONTEXT_WORDS = 2
MIN_SENTENCE_WORDS = 6
MAX_CHARACTERS = 280
NEIGHBOURS = 30  # on either side, among which the wrong options are sought

_PLAIN = FUNCTION_WORDS | NEGATIONS | word_class("openers") | word_class("vague_nouns")
_ENGLISH = re.compile(r"\b(the|of|is|are|and|to|for|with|from|you|it|that|or)\b", re.IGNORECASE)
_AFTER_NOUN = "of|in|on|to|for|with|from|by|at|is|are|has|have|and|that|can|will|must|into|as"
_KINDS = {  # the most telling first
    "term": re.compile(r"^([^:.,`]{3,40}): "),
    "number": re.compile(r"(?<![^\s(])(\d+(?:[.,:]\d+)*)(?=[.,;)]?(?:\s|$))"),
    "code": re.compile(r"`([^`]+)`"),
    "name": re.compile(r"(?<=[a-z,] )([A-Z][^\W\d_]{2,}(?: [A-Z][^\W\d_]+)*)(?![\w'-])"),
    "noun": re.compile(
        r"\b(?:[Tt]he|[Aa]n?|[Ee]ach|[Ee]very|[Yy]our|[Ii]ts|[Tt]heir) (?:[a-z]+ )??([a-z]{3,})"
        rf"(?=[.,;:](?:\s|$)| (?:{_AFTER_NOUN})\b)"
    ),
    "word": re.compile(r"(?<= )([^\W\d_]{6,})(?=[.,;:]?(?:\s|$))"),
}


@dataclass(frozen=True)
class _Gap:
    fact: Fact
    answer: str
    prompt: str
    form: str  # options of one form could all stand in the gap, as far as grammar goes


def gap_questions(blocks: Sequence[Block], written: Sequence[Question]) -> tuple[Question, ...]:
    """A question on each fact that allows a fair one, in the blocks that have none `written`."""
    gaps = {fact.id: list(_gaps(fact)) for block in blocks for fact in block.facts}
    pools = _Pools([gap for each in gaps.values() for gap in each])
    tested = {question.fact for question in written}
    taken = {question.id for question in written}
    questions: list[Question] = []
    for block in blocks:
        if tested.isdisjoint(fact.id for fact in block.facts):
            for fact in block.facts:
                fair = filter(None, map(pools.question, gaps[fact.id]))
                questions += islice(fair, 1)
    return tuple(question for question in questions if question.id not in taken)


def closing_question(blocks: Sequence[Block], gaps: Sequence[Question]) -> tuple[Question, ...]:
    """So that even a short lesson is checked: the hardest, of those off the screen by the end."""
    complexity = {fact.id: fact.complexity for block in blocks for fact in block.facts}
    earlier = gaps[: len(gaps) // 2]
    return (max(earlier, key=lambda each: complexity[each.fact]),) if earlier else ()


def is_gap_question(question: Question) -> bool:
    return question.id == f"gap-{question.fact}"


class _Pools:
    """The topic's terms by form, in the order in which they first appear."""

    def __init__(self, gaps: Sequence[_Gap]) -> None:
        self._prompts = Counter(gap.prompt.casefold() for gap in gaps)
        self._terms: dict[str, list[_Gap]] = defaultdict(list)
        self._places: dict[tuple[str, str], int] = {}
        self._uses: Counter[tuple[str, str]] = Counter()
        for gap in gaps:
            if (gap.form, gap.answer) not in self._places:
                self._places[gap.form, gap.answer] = len(self._terms[gap.form])
                self._terms[gap.form].append(gap)
                self._uses.update((gap.form, word) for word in _stems(gap.answer))

    def question(self, gap: _Gap) -> Question | None:
        context = _stems(gap.prompt)
        if self._is_given_away(gap, context) or len(context) < MIN_CONTEXT_WORDS:
            return None
        if self._prompts[gap.prompt.casefold()] > 1:
            return None
        wrong = tuple(islice(self._wrong_options(gap, context), WRONG_OPTIONS))
        if len(wrong) < MIN_WRONG_OPTIONS:
            return None
        prompt = fixed("gap", text=gap.prompt)
        return Question(f"gap-{gap.fact.id}", gap.fact.id, prompt, gap.answer, distractors=wrong)

    def _is_given_away(self, gap: _Gap, context: frozenset[str]) -> bool:
        """By all of its words, or by one that no other term has."""
        stems = _stems(gap.answer)
        return stems <= context or any(self._uses[gap.form, word] == 1 for word in stems & context)

    def _wrong_options(self, gap: _Gap, context: frozenset[str]) -> Iterator[str]:
        terms, place = self._terms[gap.form], self._places[gap.form, gap.answer]
        offered = [_stems(gap.answer)]
        nearby = (place + side * step for step in range(1, NEIGHBOURS) for side in (-1, 1))
        for other in (terms[at] for at in nearby if 0 <= at < len(terms)):
            stems = _stems(other.answer)
            # A broader or narrower term would not be wrong.
            overlaps = any(stems <= each or each <= stems for each in offered)
            overlaps |= gap.form.startswith("noun") and _is_compound(gap.answer, other.answer)
            related = other.fact.id in gap.fact.requires or gap.fact.id in other.fact.requires
            is_kin = gap.form == "term" and related
            if not (overlaps or is_kin or stems <= context) and _fits_article(gap, other.answer):
                offered.append(stems)
                yield other.answer


def _gaps(fact: Fact) -> Iterator[_Gap]:
    text = re.sub(r"!?\[([^\]]*)\]\([^)]*\)", r"\1", fact.text)
    if "\n" in text or "://" in text or len(text) > MAX_CHARACTERS:
        return
    seen = set()
    for kind, pattern in _KINDS.items():
        if not _suits(kind, text):
            continue
        for found in sorted(pattern.finditer(text), key=lambda each: -len(each[1])):
            answer, (start, end) = found[1], found.span(1)
            is_plain = answer.lower() in _PLAIN or stem(answer.lower()) in ABOUT_TALK
            in_code = kind != "code" and text.count("`", 0, start) % 2
            is_sayable = kind == "number" or re.fullmatch(r"(\S.*)?[^\W\d_]{3}(.*\S)?", answer)
            if is_sayable and _stems(answer) and not (is_plain or in_code or start in seen):
                seen.add(start)
                yield _Gap(fact, answer, text[:start] + GAP + text[end:], _form(kind, answer))


def _suits(kind: str, text: str) -> bool:
    """Capitals In A Heading mark no names, and any long word is a last resort outside English."""
    found = re.findall(r"[^\W\d_]+", text)
    if kind == "name":
        return 2 * sum(word[0].isupper() for word in found) < len(found)
    return kind != "word" or (len(found) >= MIN_SENTENCE_WORDS and not _ENGLISH.search(text))


def _form(kind: str, answer: str) -> str:
    match kind:
        case "number":
            is_year = re.fullmatch(r"(1\d|20)\d\d", answer)
            return "year" if is_year else "time" if ":" in answer else kind
        case "name":
            return "acronym" if answer[:3].isupper() else kind
        case "noun":
            return "nouns" if re.search("[^su]s$", answer) else kind
        case "word":  # in most languages, the ending shows the part of speech
            return f"{kind} {answer[0].isupper()} {answer[-2:]}"
        case _:
            return kind


def _is_compound(one: str, other: str) -> bool:
    """As "borehole" is of "hole"."""
    return one.endswith(other) or other.endswith(one)


def _fits_article(gap: _Gap, option: str) -> bool:
    article = re.search(rf"\b(an?) {GAP}", gap.prompt, re.IGNORECASE)
    return not article or (option[0].lower() in "aeiou") == (article[1].lower() == "an")


def _stems(text: str) -> frozenset[str]:
    found = re.findall(r"\d+(?:[.,:]\d+)*|[^\W\d_]+", text.casefold())
    return frozenset(stem(word) for word in found if word not in FUNCTION_WORDS)
