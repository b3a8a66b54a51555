"""Gives each key point that has no question the best one that it allows."""

import zlib
from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence
from itertools import islice, starmap

from howcome.explainer.key_points.genres import Part, is_example, part_of
from howcome.explainer.key_points.manuals import is_manual
from howcome.explainer.key_points.models import AuthoringModels
from howcome.explainer.key_points.prose import plain_sentences, stems
from howcome.explainer.key_points.rivals import Rivals, Term
from howcome.explainer.key_points.rules import has_rule_figure, is_prescriptive
from howcome.explainer.key_points.terms import RARE_BELOW
from howcome.explainer.language.dictionary import frequency
from howcome.explainer.questions.writing.figures import figure_questions, has_rival_amount
from howcome.explainer.questions.writing.names import name_questions
from howcome.explainer.questions.writing.particulars import particular_questions
from howcome.explainer.questions.writing.posed import posed_questions
from howcome.explainer.questions.writing.proposals import Proposal
from howcome.explainer.questions.writing.recall import recall_questions
from howcome.explainer.questions.writing.sections import section_question
from howcome.explainer.questions.writing.tables import table_questions
from howcome.explainer.questions.writing.terms import TermQuestions
from howcome.explainer.questions.writing.yes_or_no import is_yes, yes_or_no_questions
from howcome.explainer.topic import Block, Fact, Question

EXAMPLE_FACTS = 4  # after the start of an example, whose figures may still be that example's
ANSWERS_APART = 2  # questions before a figure is the answer again, or it could be guessed
PERVASIVE_SHARE = 0.3  # of a manual's facts, above which a word is what the whole is about
PERVASIVE_NAME_SHARE, MAX_USES_OF_A_NAME = 0.12, 4  # above both, a name could be guessed
MAX_LEAD_OF_YES = 2  # over no, so that "yes" is no safe guess


def write_questions(
    blocks: Sequence[Block],
    given: Sequence[Question],
    rivals: Rivals,
    models: AuthoringModels | None = None,
) -> tuple[Question, ...]:
    """Write a question on each term that a key point defines, or else one on the key point.

    A key point gets none if one is `given`, or if no question on it would be fair. A section that
    is left without any is asked about as a whole.
    """
    writer = _Writer(blocks, rivals, models)
    tested = {question.fact for question in given}
    written: list[Question] = []
    for block in blocks:
        proposed = [
            (fact, proposal)
            for index, fact in enumerate(block.facts)
            if fact.key and fact.id not in tested
            for proposal in writer.proposals(block, index)
        ]
        is_unasked = not proposed and tested.isdisjoint(fact.id for fact in block.facts)
        if is_unasked and len(blocks) > 1 and (recall := section_question(block)):
            proposed = [recall]
        written += starmap(_question, proposed)
    taken = {question.id for question in given}
    return tuple(question for question in _unambiguous(written) if question.id not in taken)


def closing_question(blocks: Sequence[Block], written: Sequence[Question]) -> tuple[Question, ...]:
    """Pick the question that closes a lesson: the hardest, of those off the screen by the end."""
    complexity = {fact.id: fact.complexity for block in blocks for fact in block.facts}
    earlier = written[: len(written) // 2]
    if not earlier:
        return ()
    return (max(earlier, key=lambda question: complexity[question.fact]),)


class _Writer:
    def __init__(
        self, blocks: Sequence[Block], rivals: Rivals, models: AuthoringModels | None
    ) -> None:
        texts = [fact.text for block in blocks for fact in block.facts]
        self._is_manual = is_manual(texts)
        self._fact_count = len(texts)
        self._uses = Counter(word for text in texts for word in stems(text))
        self._is_prescriptive = is_prescriptive(
            [part for text in texts for part in plain_sentences(text)]
        )
        self._on_terms = TermQuestions(rivals, models)
        self._terms: dict[str, list[Term]] = defaultdict(list)
        for term in rivals.terms:
            self._terms[term.fact.id].append(term)
        self._lead_of_yes = 0
        self._latest_answers: deque[str] = deque(maxlen=ANSWERS_APART)

    def proposals(self, block: Block, index: int) -> list[Proposal]:
        fact = block.facts[index]
        terms = (it for it in self._terms[fact.id] if not self._is_no_subject_matter(it))
        is_exposition = not (self._is_manual or self._is_prescriptive)
        asked = (self._on_terms.on(it, block.title, is_exposition=is_exposition) for it in terms)
        on_terms = list(filter(None, asked))
        figures = figure_questions(
            fact, block.title, follows_example=_follows_example(block, index)
        )
        if has_rival_amount(fact, block.facts):
            figures = iter(())
        if on_terms:
            is_rule = "`" not in fact.text and any(
                map(has_rule_figure, plain_sentences(fact.text))
            )
            return [*on_terms, *islice(figures, int(is_rule))]
        fresh = (it for it in figures if it.answer not in self._latest_answers)
        best = next(fresh, None) or next(self._others(block, index), None)
        if best:
            self._latest_answers.append(best.answer)
        return [best] if best else []

    def _is_no_subject_matter(self, term: Term) -> bool:
        """A handbook teaches nobody what "holiday" means, nor a manual the name of its program."""
        if term.is_code:
            return False
        words = stems(term.text)
        if self._is_manual:
            uses = min((self._uses[word] for word in words), default=0)
            is_label = term.text[0].isupper() and not term.text.isupper()
            return is_label or uses > PERVASIVE_SHARE * self._fact_count
        is_common = all(frequency(word) > RARE_BELOW for word in term.text.split())
        return self._is_prescriptive and is_common and not term.text.isupper()

    def _is_pervasive(self, name: str) -> bool:
        uses = min((self._uses[word] for word in stems(name)), default=0)
        return uses > max(PERVASIVE_NAME_SHARE * self._fact_count, MAX_USES_OF_A_NAME)

    def _others(self, block: Block, index: int) -> Iterator[Proposal]:
        fact, heading = block.facts[index], block.title
        yield from posed_questions(block, index)
        on_rules = sorted(yes_or_no_questions(fact, heading, self._is_prescriptive), key=is_yes)
        if on_rules and not is_yes(on_rules[0]):
            self._lead_of_yes -= 1
            yield on_rules[0]
        yield from particular_questions(fact, heading)
        yield from table_questions(fact, heading)
        if self._is_manual or self._is_prescriptive:
            yield from name_questions(fact, heading, self._is_pervasive)
        yield from recall_questions(fact, heading)
        if on_rules and self._lead_of_yes < MAX_LEAD_OF_YES:
            self._lead_of_yes += 1
            yield on_rules[0]


def _follows_example(block: Block, index: int) -> bool:
    """The fact's own later sentences do not count: they illustrate its first."""
    earlier = block.facts[max(index - EXAMPLE_FACTS, 0) : index]
    sentences = [text for fact in earlier for text in plain_sentences(fact.text)]
    sentences += plain_sentences(block.facts[index].text)[:1]
    return part_of(block.title) is Part.EXAMPLE or any(map(is_example, sentences))


def _question(fact: Fact, proposal: Proposal) -> Question:
    # If a question comes to ask for something else, a lesson must not take it for its open one.
    version = zlib.crc32(repr((proposal.prompt, proposal.answer, proposal.wrong)).encode())
    return Question(
        id=f"gap-{fact.id}-{version:08x}",
        fact=fact.id,
        prompt=proposal.prompt,
        answer=proposal.answer,
        also_right=proposal.also_right,
        distractors=proposal.wrong,
    )


def _unambiguous(questions: Sequence[Question]) -> Iterator[Question]:
    """A prompt that two facts answer differently is not asked, and any other only once."""
    first: dict[tuple[str, str], Question] = {}
    for question in questions:
        first.setdefault((question.prompt.casefold(), question.answer.casefold()), question)
    answers = Counter(prompt for prompt, _ in first)
    return (question for (prompt, _), question in first.items() if answers[prompt] == 1)
