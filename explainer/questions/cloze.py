"""Questions for plain notes: a statement with a gap, and wrong options from the same topic.

A fact gets none unless a gap asks for what the fact is about, the rest of the statement neither
gives the answer away nor leaves it open, and there are options that are surely wrong.
"""

import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice

from howcome.explainer.language.dictionary import frequency, is_word, lemmas
from howcome.explainer.language.grammar import fixed
from howcome.explainer.language.sentences import sentences
from howcome.explainer.language.words import stem, word_class
from howcome.explainer.questions.distractors import Distractors, stems
from howcome.explainer.questions.gaps import GAP, Gap, Kind, gaps_in
from howcome.explainer.questions.statements import ILLUSTRATION
from howcome.explainer.topic import Block, Question

WRONG_OPTIONS = 2
MAX_REPEATS = 3
MIN_CONTEXT_WORDS = {Kind.NUMBER: 2, Kind.AGENT: 2}
USUAL_CONTEXT_WORDS = 3
CONTEXT_WORDS_IN_PROSE = 5
RARE = 1.5  # uses in a million words, below which a noun is a technical term
MAX_TERM_SHARE = 0.15  # of the facts; a term in more is the topic itself, and fills any gap
MIN_TERM_LIMIT = 6
MIN_LISTED = 3
LISTED_SHARE = 0.6

_FRAMING = frozenset(map(stem, word_class("framing") | word_class("code_nouns")))


def gap_questions(blocks: Sequence[Block], written: Sequence[Question]) -> tuple[Question, ...]:
    """A question on each fact that has none `written` and allows a fair one."""
    blocks = [block for block in blocks if not ILLUSTRATION.search(block.title)]
    facts = [fact for block in blocks for fact in block.facts]
    tested = {question.fact for question in written}
    if tested.issuperset(fact.id for fact in facts):
        return ()
    gaps = _worth_asking([gap for fact in facts for gap in gaps_in(fact)], blocks)
    distractors = Distractors(gaps, blocks)
    asked = [gap for gap in gaps if gap.kind is not Kind.MENTION]
    texts = Counter(text for text, _ in {(gap.text.casefold(), gap.answer) for gap in asked})
    questions: dict[str, Question] = {}
    by_answer: dict[str, list[Question]] = defaultdict(list)
    for gap in asked:
        is_wanted = gap.fact.id not in tested and gap.fact.id not in questions
        is_wanted &= all(gap.text not in each.prompt for each in by_answer[gap.answer])
        if (
            is_wanted
            and len(by_answer[gap.answer]) < MAX_REPEATS
            and texts[gap.text.casefold()] == 1
            and _is_fair(gap)
        ):
            wrong = tuple(islice(distractors.of(gap), WRONG_OPTIONS))
            if question := _question(gap, wrong):
                questions[gap.fact.id] = question
                by_answer[gap.answer] += [question] * (
                    gap.kind not in (Kind.NUMBER, Kind.CONTRAST)
                )
    taken = {question.id for question in written}
    return tuple(question for question in questions.values() if question.id not in taken)


def closing_question(blocks: Sequence[Block], gaps: Sequence[Question]) -> tuple[Question, ...]:
    """So that even a short lesson is checked: the hardest, of those off the screen by the end."""
    complexity = {fact.id: fact.complexity for block in blocks for fact in block.facts}
    earlier = gaps[: len(gaps) // 2]
    return (max(earlier, key=lambda each: complexity[each.fact]),) if earlier else ()


def is_gap_question(question: Question) -> bool:
    return question.id.startswith(f"gap-{question.fact}")


def _worth_asking(gaps: Sequence[Gap], blocks: Sequence[Block]) -> list[Gap]:
    """Without the subjects that are no terms of this topic, as "users" or "data" seldom are."""
    facts = [fact for block in blocks for fact in block.facts]
    told = {fact.id: stems(fact.text) for fact in facts}
    uses = Counter(word for words in told.values() for word in words)
    limit = max(MIN_TERM_LIMIT, MAX_TERM_SHARE * len(told))
    terms = {stems(gap.answer) for gap in gaps if gap.kind is Kind.TERM}
    terms |= {stems(block.title) for block in blocks}

    listed = _listed(gaps, blocks)
    first_use = {word: fact.id for fact in reversed(facts) for word in told[fact.id]}

    def is_term(gap: Gap) -> bool:
        words = stems(gap.answer)
        head = gap.answer.split()[-1]
        is_rare = "_" not in head and frequency(lemmas(head).get("NOUN", head)) < RARE
        count = min((uses[word] for word in words), default=0)
        is_generic = not gap.before.lower().endswith("the ")
        is_new = all(first_use.get(word) == gap.fact.id for word in words)
        is_introduced = is_new and count > 1 and gap.before.lower().endswith(("a ", "an "))
        is_technical = is_rare and is_generic and count > 1 and _is_common_noun(gap)
        is_marked = words in terms or gap.fact.id in listed or is_introduced or is_technical
        return count <= limit and is_marked

    return [
        gap
        for gap in gaps
        if (gap.kind is not Kind.SUBJECT or is_term(gap))
        and (gap.form != "entry" or gap.fact.id in listed)
    ]


def _is_common_noun(gap: Gap) -> bool:
    """A name, such as "Alice" or "Linux", is seldom what its sentence is about."""
    head = gap.answer.split()[-1]
    return gap.form == "plural" or head.islower() or head.endswith(("ing", "ion", "is"))


def _listed(gaps: Sequence[Gap], blocks: Sequence[Block]) -> set[str]:
    """The facts of blocks that go through several things, and say something of each."""
    about = {
        gap.fact.id: gap.answer.casefold()
        for gap in gaps
        if gap.kind in (Kind.TERM, Kind.SUBJECT)
        and gap.fact.text.find(gap.answer) < len("The **.")
    }
    listed: set[str] = set()
    for block in blocks:
        subjects = {about[fact.id] for fact in block.facts if fact.id in about}
        if len(subjects) >= max(MIN_LISTED, LISTED_SHARE * len(block.facts)):
            listed.update(fact.id for fact in block.facts)
    return listed


def _is_fair(gap: Gap) -> bool:
    context, answer = stems(gap.text), stems(gap.answer)
    is_given_away = bool(answer) and answer <= context
    # A paragraph's later sentences, and its short ones, lean on the others.
    first, *others = sentences(gap.fact.text.partition("\n")[0]) or [""]
    is_opening = context <= stems(first)
    needed = MIN_CONTEXT_WORDS.get(gap.kind, USUAL_CONTEXT_WORDS)
    needed = CONTEXT_WORDS_IN_PROSE if others or not is_opening else needed
    is_clear = len(context - _FRAMING) >= needed and (is_opening or gap.kind is Kind.CODE)
    return is_clear and not is_given_away


def _can_be_typed(gap: Gap) -> bool:
    """Whether the answer can be put in one way only, and so needs no options."""
    is_named = gap.before in ("", "A ", "An ") or not gap.after.strip('*"”')
    is_exact = gap.form in ("identifier", "class", "keyword", "option", "file", "command")
    return is_exact or (gap.kind is Kind.TERM and is_named and gap.form != "entry")


def _is_fair_choice(gap: Gap, wrong: Sequence[str]) -> bool:
    """Not if there are too few options, or only the right one shares a word with the statement."""
    if gap.kind is Kind.CONTRAST:
        return True
    echoes = [len(stems(option) & stems(gap.text)) for option in (gap.answer, *wrong)]
    return len(wrong) == WRONG_OPTIONS and echoes[0] <= max(echoes[1:])


def _question(gap: Gap, wrong: tuple[str, ...]) -> Question | None:
    is_value = gap.kind in (Kind.NUMBER, Kind.AGENT)
    is_typed = is_value or not _is_fair_choice(gap, wrong)
    if is_typed and not (is_value or _can_be_typed(gap)):
        return None
    answer, *options = _alike(gap, [gap.answer] if is_typed else [gap.answer, *wrong])
    text = gap.text
    if len({option.lstrip("`")[0].lower() in "aeiou" for option in (answer, *options)}) > 1:
        text = re.sub(rf"\b([Aa])n? (?={GAP})", r"\1(n) ", text)
    # If a gap comes to ask for something else, a lesson must not take it for its open question.
    version = zlib.crc32(repr((answer, options)).encode()) % 16**4
    return Question(
        id=f"gap-{gap.fact.id}-{version:04x}",
        fact=gap.fact.id,
        prompt=fixed("gap", text=text[0].upper() + text[1:]),
        answer=answer,
        distractors=tuple(options),
    )


def _alike(gap: Gap, options: Sequence[str]) -> Iterator[str]:
    """A capital that only began a sentence would single an option out."""
    for option in options:
        first = option.split()[0]
        is_common = gap.form in ("singular", "plural") and first.istitle() and is_word(first)
        if gap.form in ("singular", "plural") and not gap.before and "_" not in first:
            yield option[0].upper() + option[1:]
        else:
            yield option[0].lower() + option[1:] if is_common and lemmas(first) else option
