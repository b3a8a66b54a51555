"""A topic: facts in blocks, with whatever an author has added to help teach them."""

import hashlib
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from functools import cached_property
from pathlib import Path
from typing import TypeAlias, TypeVar

import networkx as nx

MAX_FACTS = 50_000
COMPLEXITIES = (1, 2, 3)


class TopicError(ValueError):
    """A topic that cannot be read or taught. The message gives the place and the cause."""


class Move(StrEnum):
    """A way to present a fact. The paper has the first four."""

    PROVIDE = auto()
    REPEAT = auto()
    ADD = auto()
    EXAMPLE = auto()
    COMPARE = auto()
    ANSWER = auto()
    VERIFY = auto()


class Role(StrEnum):
    """What a fact of a block is to the lesson. Only key points must be learnt."""

    KEY = auto()
    DETAIL = auto()  # of a key point, told on request or to someone who is lost
    EXAMPLE = auto()  # likewise
    BACKGROUND = auto()  # found by a question, and never taught


@dataclass(frozen=True)
class Picture:
    """An image file, and the same as a text drawing for terminals."""

    path: Path
    drawing: str = ""


@dataclass(frozen=True)
class Subject:
    """The subject of a triple, as a sentence names it first and then refers back to it."""

    name: str
    pronoun: str


@dataclass(frozen=True)
class Comparison:
    """A fact put in terms of something `familiar`, such as another game."""

    familiar: str
    text: str


@dataclass(frozen=True)
class Question:
    """A test of one fact. With `distractors` it is multiple choice."""

    id: str
    fact: str
    prompt: str
    answer: str
    also_right: tuple[str, ...] = ()
    also_wrong: tuple[str, ...] = ()
    distractors: tuple[str, ...] = ()
    reason: str = ""
    picture: Picture | None = None

    @cached_property
    def version(self) -> str:
        """A short name that changes with the prompt or the answer."""
        return hashlib.sha256(f"{self.prompt}\n{self.answer}".encode()).hexdigest()[:10]

    @property
    def is_written(self) -> bool:
        """Whether it was made from its fact's own words, and is none of the author's."""
        return self.id.startswith(f"gap-{self.fact}")


@dataclass(frozen=True)
class Fact:
    """One triple of the knowledge graph, in words. Only `id` and `text` are needed.

    Attributes:
        source: Where the fact stands in its document, such as "Brewing, page 12".
        supports: The id of the key point that it is a detail or an example of.
        scope: The text without which it would mislead: the lead-in of its list, or the sentence
            that its "this" points at. Its headings are those of its block.
        terms: The terms that it defines.
        rivals: The ids of the key points that define terms of the same kind, the nearest first.
    """

    id: str
    text: str
    complexity: int = 1
    subject: Subject | None = None
    essential: bool = False
    requires: tuple[str, ...] = ()
    rewordings: tuple[str, ...] = ()
    details: tuple[str, ...] = ()
    examples: tuple[str, ...] = ()
    comparisons: tuple[Comparison, ...] = ()
    asked_as: tuple[str, ...] = ()
    misconceptions: tuple[str, ...] = ()
    picture: Picture | None = None
    triple: tuple[str, ...] = ()
    more_pictures: tuple[Picture, ...] = ()
    source: str = ""
    role: Role = Role.KEY
    supports: str = ""
    scope: str = ""
    terms: tuple[str, ...] = ()
    rivals: tuple[str, ...] = ()

    @property
    def key(self) -> bool:
        """Whether it is a key point."""
        return self.role is Role.KEY

    @property
    def pictures(self) -> tuple[Picture, ...]:
        return (self.picture, *self.more_pictures) if self.picture else ()

    def wordings(self, move: Move, familiar: Mapping[str, bool] | None = None) -> tuple[str, ...]:
        """What a move can say, best first. A comparison needs something `familiar`."""
        match move:
            case Move.REPEAT:
                return self.rewordings or (self.text,)
            case Move.ADD:
                return self.details
            case Move.EXAMPLE:
                return self.examples
            case Move.COMPARE:
                known = familiar or {}
                return tuple(item.text for item in self.comparisons if known.get(item.familiar))
            case _:
                return (self.text,)


_Pictured = TypeVar("_Pictured", Fact, Question)


@dataclass(frozen=True)
class Block:
    """Facts that are explained together, once the blocks named in `after` are done.

    `chapter` is the outermost heading above it, in a document that has chapters.
    """

    id: str
    title: str
    facts: tuple[Fact, ...]
    after: tuple[str, ...] = ()
    summary: str = ""
    chapter: str = ""


Version: TypeAlias = tuple[str, int]  # a fact's id, and the checksum of its text


@dataclass(frozen=True)
class Descent:
    """A fact that says nothing but what its `parents` said in an earlier edition."""

    fact: Version
    parents: tuple[Version, ...]


@dataclass(frozen=True)
class Topic:
    """What there is to teach.

    The key points among the blocks' facts are obligatory. `background` stands in no block, and
    only answers the person's questions.
    `questions` check understanding along the way, and `exercises` close the lesson.
    `lineage` tells, oldest first, which facts were cut from others, or joined from them.
    `origin` is the file or folder that it was read from.
    `edition_number` counts the editions that have been published, this one included.
    """

    id: str
    title: str
    blocks: tuple[Block, ...]
    aliases: tuple[str, ...] = ()
    summary: str = ""
    background: tuple[Fact, ...] = ()
    questions: tuple[Question, ...] = ()
    exercises: tuple[Question, ...] = ()
    lineage: tuple[Descent, ...] = field(default=(), compare=False)
    origin: str = field(default="", compare=False)
    edition_number: int = field(default=1, compare=False)

    def __post_init__(self) -> None:
        _check_facts(self)
        _check_questions(self)
        _check_unique("block", (block.id for block in self.blocks))
        _check_order("block", {block.id: block.after for block in self.blocks})
        _check_order("fact", {fact.id: fact.requires for fact in self.facts})

    @cached_property
    def facts(self) -> tuple[Fact, ...]:
        """The facts of the blocks, in the author's order."""
        return tuple(fact for block in self.blocks for fact in block.facts)

    @cached_property
    def key_points(self) -> tuple[Fact, ...]:
        """The facts that a lesson must get across, in the author's order."""
        return tuple(fact for fact in self.facts if fact.key)

    @property
    def is_excerpt(self) -> bool:
        """Whether a lesson tells only some of the facts, as it does of a document."""
        return len(self.key_points) < len(self.facts)

    @cached_property
    def fact_by_id(self) -> Mapping[str, Fact]:
        """Every fact, background included."""
        return {fact.id: fact for fact in self.facts + self.background}

    @cached_property
    def block_of(self) -> Mapping[str, Block]:
        """The block of each fact that stands in one."""
        return {fact.id: block for block in self.blocks for fact in block.facts}

    @cached_property
    def question_by_id(self) -> Mapping[str, Question]:
        """Every question, exercises included."""
        return {question.id: question for question in self.questions + self.exercises}

    @cached_property
    def checksums(self) -> Mapping[str, int]:
        """Of the text of each fact in a block, to tell when an author has changed it."""
        return {fact.id: zlib.crc32(fact.text.encode()) for fact in self.facts}

    @cached_property
    def edition(self) -> int:
        """Changes when a fact is added, removed, reworded or moved to another block."""
        places = [(self.block_of[name].id, name, text) for name, text in self.checksums.items()]
        return zlib.crc32(repr(places).encode())

    def inherited(
        self, levels: Mapping[str, float], checksums: Mapping[str, int]
    ) -> dict[str, float]:
        """The levels of today's facts, from those of facts in any edition.

        A fact has the lowest level of its parents. An id without a checksum fits any text.
        """
        derived: dict[Version, float] = {}

        def level_of(version: Version) -> float | None:
            name, checksum = version
            is_told = name in levels and checksums.get(name, checksum) == checksum
            return levels[name] if is_told else derived.get(version)

        now = self.checksums
        kept = {
            name: level
            for name, level in levels.items()
            if name in now and level_of((name, now[name])) is not None
        }
        if len(kept) == len(levels):
            return kept
        for descent in self.lineage:
            known = [level for level in map(level_of, descent.parents) if level is not None]
            if len(known) == len(descent.parents):
                derived.setdefault(descent.fact, min(known))
        heirs = {name: level for (name, text), level in derived.items() if now.get(name) == text}
        return heirs | kept

    def with_pictures_at(self, locate: Callable[[Path], Path]) -> "Topic":
        """The same topic, with each picture's file where `locate` says."""

        def located(picture: Picture) -> Picture:
            return replace(picture, path=locate(picture.path))

        def moved(item: _Pictured) -> _Pictured:
            return replace(item, picture=located(item.picture)) if item.picture else item

        def all_moved(fact: Fact) -> Fact:
            if not fact.picture:
                return fact
            return replace(moved(fact), more_pictures=tuple(map(located, fact.more_pictures)))

        everything = (self.facts, self.background, self.questions, self.exercises)
        if not any(item.picture for items in everything for item in items):
            return self
        return replace(
            self,
            blocks=tuple(
                replace(block, facts=tuple(map(all_moved, block.facts))) for block in self.blocks
            ),
            background=tuple(map(all_moved, self.background)),
            questions=tuple(map(moved, self.questions)),
            exercises=tuple(map(moved, self.exercises)),
        )


def _check_facts(topic: Topic) -> None:
    facts = topic.facts + topic.background
    if not topic.blocks:
        raise TopicError("the topic has no blocks")
    if len(facts) > MAX_FACTS:
        raise TopicError(f"the topic has {len(facts):,} facts; the limit is {MAX_FACTS:,}")
    for block in topic.blocks:
        if not block.facts:
            raise TopicError(f"block '{block.id}' has no facts")
    for fact in facts:
        if not fact.text.strip():
            raise TopicError(f"fact '{fact.id}' has no text")
        if fact.complexity not in COMPLEXITIES:
            raise TopicError(f"fact '{fact.id}': complexity must be 1, 2 or 3")
    _check_unique("fact", (fact.id for fact in facts))


def _check_questions(topic: Topic) -> None:
    questions = topic.questions + topic.exercises
    _check_unique("question", (question.id for question in questions))
    for question in questions:
        if question.fact not in topic.block_of:
            raise TopicError(f"question '{question.id}' tests '{question.fact}', in no block")


def _check_unique(kind: str, ids: Iterable[str]) -> None:
    for name, count in Counter(ids).items():
        if count > 1:
            raise TopicError(f"{kind} '{name}' appears {count} times")


def _check_order(kind: str, earlier: Mapping[str, tuple[str, ...]]) -> None:
    graph = nx.DiGraph((name, other) for name, others in earlier.items() for other in others)
    for name, other in graph.edges:
        if other not in earlier:
            raise TopicError(f"{kind} '{name}' comes after '{other}', which is not in the lesson")
    if not nx.is_directed_acyclic_graph(graph):
        circle = ", ".join(edge[0] for edge in nx.find_cycle(graph))
        raise TopicError(f"these {kind}s wait for each other in a circle: {circle}")
