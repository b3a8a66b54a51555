"""Gives each key point that has no question the best one that it allows."""

import zlib
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from heapq import nlargest
from itertools import filterfalse, islice, starmap

from howcome.explainer.key_points.genres import Genre, Part, is_example, part_of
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
from howcome.explainer.questions.writing.worth import Worth
from howcome.explainer.questions.writing.yes_or_no import is_yes, yes_or_no_questions
from howcome.explainer.topic import Block, Fact, Question

EXAMPLE_FACTS = 4  # after the start of an example, whose figures may still be that example's
ANSWERS_APART = 2  # questions before a figure is the answer again, or it could be guessed
PERVASIVE_SHARE = 0.3  # of a manual's facts, above which a word is what the whole is about
PERVASIVE_NAME_SHARE, MAX_USES_OF_A_NAME = 0.12, 4  # above both, a name could be guessed
MAX_LEAD_OF_YES = 2  # over no, so that "yes" is no safe guess
SENSIBLE_ABOVE = 0.2  # log-odds
MAX_UNASKED = 6  # key points in a row


def write_questions(
    blocks: Sequence[Block],
    given: Sequence[Question],
    rivals: Rivals,
    models: AuthoringModels | None = None,
) -> tuple[Question, ...]:
    """Write a question on each term that a key point defines, or else one on the key point.

    A key point gets none if one is `given`, or if no question on it would be fair. Where that
    would leave a lesson long without a check, a section is asked about as a whole.
    """
    writer = Writer(blocks, rivals, models)
    tested = {question.fact for question in given}
    written: list[Question] = []
    unasked = 0
    for block in blocks:
        chosen = [
            (fact, proposal)
            for index, fact in enumerate(block.facts)
            if fact.key and fact.id not in tested
            for proposal in writer.choose(block, index)
        ]
        is_asked = chosen or not tested.isdisjoint(fact.id for fact in block.facts)
        unasked = 0 if is_asked else unasked + sum(fact.key for fact in block.facts)
        if unasked > MAX_UNASKED and (recall := section_question(block)):
            chosen, unasked = [recall], 0
        written += starmap(_question, chosen)
    taken = {question.id for question in given}
    return tuple(question for question in _unambiguous(written) if question.id not in taken)


def closing_question(blocks: Sequence[Block], written: Sequence[Question]) -> tuple[Question, ...]:
    """Pick the question that closes a lesson: the hardest, of those off the screen by the end."""
    complexity = {fact.id: fact.complexity for block in blocks for fact in block.facts}
    earlier = written[: len(written) // 2]
    if not earlier:
        return ()
    return (max(earlier, key=lambda question: complexity[question.fact]),)


class Writer:
    """Writes every question that its rules allow, and keeps the best.

    Without the models, `worth` is None, and the first question that a rule writes is kept.
    """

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
        genre = Genre.HANDBOOK if self._is_prescriptive else Genre.EXPOSITION
        genre = Genre.MANUAL if self._is_manual else genre
        self.worth = Worth(blocks, models.reader, genre.name.lower()) if models else None

    def choose(self, block: Block, index: int) -> list[Proposal]:
        """Keep a question on each term of a key point and on a rule's figure, or else any one."""
        fact, heading = block.facts[index], block.title
        on_terms = [
            best
            for group in self.on_terms(block, index)
            for best in self.best(group, fact, heading)
        ]
        figures = self.on_figures(block, index)
        if on_terms:
            is_rule = "`" not in fact.text and any(
                map(has_rule_figure, plain_sentences(fact.text))
            )
            return [*on_terms, *self.best(figures if is_rule else (), fact, heading)]
        fresh = (it for it in figures if it.answer not in self._latest_answers)
        others = self.on_rest(block, index)
        if self._lead_of_yes >= MAX_LEAD_OF_YES:
            others = filterfalse(is_yes, others)
        chosen = self.best(fresh, fact, heading) or self.best(others, fact, heading)
        for proposal in chosen:
            self._latest_answers.append(proposal.answer)
            if proposal.kind == "yes or no":
                self._lead_of_yes += 1 if is_yes(proposal) else -1
        return chosen

    def best(self, proposals: Iterable[Proposal], fact: Fact, heading: str) -> list[Proposal]:
        """Give the most sensible of some questions on a fact, if any is sensible enough."""
        if self.worth is None:
            return list(islice(proposals, 1))
        scores = {it: self.worth.score(it, fact, heading) for it in proposals}
        sensible = [proposal for proposal, score in scores.items() if score > SENSIBLE_ABOVE]
        # A short answer can be graded surely, and a sentence cannot.
        return nlargest(1, sensible, lambda it: (it.kind != "meaning", scores[it]))

    def on_terms(self, block: Block, index: int) -> Iterator[Iterator[Proposal]]:
        """Give the questions on each term that a key point defines."""
        for term in self._terms[block.facts[index].id]:
            if not self._is_no_subject_matter(term):
                yield self._on_terms.on(term, block.title)

    def on_figures(self, block: Block, index: int) -> Iterator[Proposal]:
        """Give the questions on the figures of a key point."""
        fact, is_in_example = block.facts[index], _follows_example(block, index)
        if not has_rival_amount(fact, block.facts):
            figures = figure_questions(fact, block.title, follows_example=is_in_example)
            yield from _of_kind("figure", figures)

    def on_rest(self, block: Block, index: int) -> Iterator[Proposal]:
        """Give all other questions on a key point, the surest kinds first."""
        fact, heading = block.facts[index], block.title
        yield from _of_kind("posed", posed_questions(block, index))
        rules = yes_or_no_questions(fact, heading, self._is_prescriptive)
        on_rules = list(_of_kind("yes or no", rules))
        yield from filterfalse(is_yes, on_rules)
        yield from _of_kind("particular", particular_questions(fact, heading))
        yield from _of_kind("table", table_questions(fact, heading))
        if self._is_manual or self._is_prescriptive:
            yield from _of_kind("name", name_questions(fact, heading, self._is_pervasive))
        yield from recall_questions(fact, heading)
        yield from filter(is_yes, on_rules)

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


def _of_kind(kind: str, proposals: Iterable[Proposal]) -> Iterator[Proposal]:
    return (replace(proposal, kind=kind) for proposal in proposals)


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
