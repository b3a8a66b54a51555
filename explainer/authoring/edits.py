"""An owner's changes to a topic, kept apart from it so that they outlast a new edition.

Each change names a passage by its words. It applies wherever an edition still has that passage.
"""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from howcome.explainer.topic import Block, Fact, Question, Role, Topic, TopicError


@dataclass(frozen=True)
class PointEdit:
    """What a passage is to become. A point that the owner has added comes `after` a passage."""

    text: str
    key: bool
    dropped: bool = False
    after: str = ""


@dataclass(frozen=True)
class QuestionEdit:
    """What a question on a passage is to become. With `wrong` answers it is multiple choice."""

    passage: str
    prompt: str
    answer: str
    wrong: tuple[str, ...] = ()
    dropped: bool = False


@dataclass(frozen=True)
class Edits:
    """Points by their passage's name, and questions by their own."""

    points: Mapping[str, PointEdit] = field(default_factory=dict)
    questions: Mapping[str, QuestionEdit] = field(default_factory=dict)


@dataclass(frozen=True)
class Item:
    """A question as it now stands, beside the one that was read, if any."""

    name: str
    now: QuestionEdit
    read: Question | None


@dataclass(frozen=True)
class Point:
    """A point as it now stands, beside the fact that was read, if any."""

    name: str
    now: PointEdit
    read: Fact | None
    questions: tuple[Item, ...]


def sections(topic: Topic, edits: Edits) -> Iterator[tuple[Block, list[Point]]]:
    """List each block's points with the edits made, the dropped ones included."""
    read_on, added_after, edited_on = defaultdict(list), defaultdict(list), defaultdict(list)
    for question in topic.question_by_id.values():
        read_on[question.fact].append(question)
    for name, point in edits.points.items():
        added_after[point.after].append(name)
    for name, edit in edits.questions.items():
        edited_on[edit.passage].append(name)

    def point_of(passage: str, fact: Fact | None) -> Point:
        now = PointEdit(fact.text, fact.key) if fact else edits.points[passage]
        now = edits.points.get(passage, now)
        items = {}
        for question in read_on[fact.id] if fact else ():
            name = question_name(passage, question.prompt)
            # A question that was made from the old words must not outlive its answer.
            is_stale = (
                question.is_written and question.answer.casefold() not in now.text.casefold()
            )
            is_stale &= fact is not None and fact.text != now.text
            wrong = question.distractors
            as_read = QuestionEdit(passage, question.prompt, question.answer, wrong, is_stale)
            items[name] = Item(name, edits.questions.get(name, as_read), question)
        for name in edited_on.pop(passage, ()):
            items.setdefault(name, Item(name, edits.questions[name], None))
        return Point(passage, now, fact, tuple(items.values()))

    for block in topic.blocks:
        points = []
        for fact in block.facts:
            passage = passage_name(fact)
            points.append(point_of(passage, fact))
            points += [point_of(name, None) for name in added_after.pop(passage, ())]
        yield block, points


def edited(topic: Topic, edits: Edits) -> Topic:
    """Make the edits. Raises `TopicError` if they leave nothing to teach."""
    if not (edits.points or edits.questions):
        return topic
    blocks, questions = [], []
    for block, points in sections(topic, edits):
        facts = []
        for point in (point for point in points if not point.now.dropped):
            fact = _fact(point)
            was_demoted = point.read is not None and point.read.key and not fact.key
            asked = [item for item in point.questions if not (item.now.dropped or was_demoted)]
            # Nothing is asked that the lesson does not teach.
            facts.append(replace(fact, role=Role.KEY, supports="") if asked else fact)
            questions += [_question(item, fact) for item in asked]
        if facts:
            blocks.append(replace(block, facts=tuple(facts)))
    keys = {fact.id for block in blocks for fact in block.facts if fact.key}
    if not keys:
        raise TopicError("a topic needs at least one key point")
    kept = {block.id for block in blocks}
    exercises = {question.id for question in topic.exercises}
    return replace(
        topic,
        blocks=tuple(
            replace(
                block,
                facts=tuple(_linked(fact, keys) for fact in block.facts),
                after=tuple(name for name in block.after if name in kept),
            )
            for block in blocks
        ),
        questions=tuple(question for question in questions if question.id not in exercises),
        exercises=tuple(question for question in questions if question.id in exercises),
    )


def passage_name(fact: Fact) -> str:
    """Give the name under which the edits to a passage are kept."""
    return _name(" ".join(fact.text.split()))


def question_name(passage: str, prompt: str) -> str:
    """Give the name under which the edit to a question on a passage is kept."""
    return _name(f"{passage} {prompt}")


def _name(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _fact(point: Point) -> Fact:
    now = point.now
    fact = point.read or Fact(f"added-{point.name}", now.text)
    if now.text != fact.text:  # other wordings would still say the old thing
        terms = tuple(term for term in fact.terms if term in now.text)
        fact = replace(fact, text=now.text, rewordings=(), subject=None, triple=(), terms=terms)
    if now.key != fact.key:
        role = Role.KEY if now.key else Role.BACKGROUND
        fact = replace(fact, role=role, supports="", essential=False)
    return fact


def _question(item: Item, fact: Fact) -> Question:
    now, read = item.now, item.read
    if read and (read.prompt, read.answer, read.distractors) == (
        now.prompt,
        now.answer,
        now.wrong,
    ):
        return read
    picture = read.picture if read else None
    name = f"own-{item.name}-{fact.id}"
    return Question(name, fact.id, now.prompt, now.answer, distractors=now.wrong, picture=picture)


def _linked(fact: Fact, keys: set[str]) -> Fact:
    """Cut a fact's links to what is no longer a key point."""
    if fact.supports and fact.supports not in keys:
        fact = replace(fact, role=Role.BACKGROUND, supports="")
    return replace(
        fact,
        requires=tuple(name for name in fact.requires if name in keys),
        rivals=tuple(name for name in fact.rivals if name in keys),
    )
