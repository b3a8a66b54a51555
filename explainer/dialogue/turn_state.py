"""A turn while it is being made."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from statistics import fmean

import numpy as np

from howcome.explainer.awaiting import Attempt, Awaited, Mark, Quiz
from howcome.explainer.dialogue.wordings import Attachments
from howcome.explainer.key_points.models import SpanReader
from howcome.explainer.language import grammar
from howcome.explainer.language.words import word_count
from howcome.explainer.lesson import Depth, Lesson
from howcome.explainer.partner.levels import Beliefs
from howcome.explainer.planning.block_plan import BlockPlan
from howcome.explainer.planning.contents import Contents
from howcome.explainer.planning.mcts import Planner
from howcome.explainer.planning.profiles.profile import Profile
from howcome.explainer.questions.grader import Grader
from howcome.explainer.retrieval.composing import Composer, ComposingRetriever
from howcome.explainer.retrieval.index import IndexTables, TopicIndex
from howcome.explainer.retrieval.models import CrossEncoders, Embed
from howcome.explainer.retrieval.reranking import RerankingRetriever
from howcome.explainer.retrieval.retriever import MatchingRetriever, Retriever
from howcome.explainer.topic import Block, Fact, Move, Picture, Question, Topic
from howcome.explainer.turn import Coverage, Grade, Step, Utterance
from howcome.phrases.phrasebook import Wording


class PreparedTopic:
    """A topic made ready for teaching. It is shared by everyone who learns it."""

    def __init__(
        self,
        topic: Topic,
        profile: Profile,
        planner: Planner,
        embed: Embed | None,
        encoders: CrossEncoders | None,
        tables: IndexTables | None,
        grader: Grader | None = None,
        composer: Composer | None = None,
    ) -> None:
        self.topic = topic
        self.profile = profile
        self.planner = planner
        self.embed = embed
        self.encoders = encoders
        self.entail = encoders.entail if encoders else None
        self.reader = encoders if isinstance(encoders, SpanReader) else None
        self.grader = grader
        self.plan = BlockPlan(topic)
        self.attachments = Attachments(topic)
        self.index = TopicIndex(topic, embed, tables)
        self.retriever: Retriever = (
            RerankingRetriever(self.index, encoders) if encoders else MatchingRetriever(self.index)
        )
        if composer and encoders:
            self.retriever = ComposingRetriever(self.retriever, composer, encoders)
        texts = (passage.text for passage in self.index.passages)
        self.common_words = grammar.common_words(texts, topic.title)
        comparisons = (comparison for fact in topic.facts for comparison in fact.comparisons)
        self.familiar = tuple(dict.fromkeys(comparison.familiar for comparison in comparisons))
        self.mean_length = fmean(word_count(fact.text) for fact in topic.key_points or topic.facts)
        self.questions_on: dict[str, list[Question]] = {}
        for question in topic.questions:
            self.questions_on.setdefault(question.fact, []).append(question)

    def can_shorten(self, lesson: Lesson) -> bool:
        """Tell whether keeping to the essentials would leave out anything that is to come."""
        done = set(lesson.done)
        blocks = (block for block in self.plan.blocks if block.id not in done)
        return lesson.depth is not Depth.ESSENTIALS and any(
            (fact.key or lesson.depth is Depth.EVERYTHING) and fact.id not in self.plan.essentials
            for block in blocks
            for fact in block.facts
        )


@dataclass
class TurnState:
    """The state that a turn changes, and what it has said so far."""

    prepared: PreparedTopic
    beliefs: Beliefs
    lesson: Lesson
    rng: np.random.Generator
    now: datetime
    utterances: list[Utterance] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    finished: bool = False
    answered: bool = False
    coverage: Coverage | None = None
    confidence: float = 0
    graded: Grade | None = None
    disputed: tuple[str, ...] = ()
    began_graded_test: bool = False
    graded_test: Quiz | None = None
    overruled: Attempt | None = None
    lost: tuple[str, ...] = ()
    marked: tuple[str, Mark] | None = None
    skips: int = 0  # of facts that the person likely knows
    taught: list[Fact] = field(default_factory=list)  # by the explainer's own choice
    taught_words: int = 0

    @property
    def topic(self) -> Topic:
        return self.prepared.topic

    @property
    def block(self) -> Block | None:
        return self.prepared.plan.block_by_id.get(self.lesson.block or "")

    @property
    def contents(self) -> Contents:
        return self.prepared.plan.contents

    @property
    def here(self) -> Block | None:
        """The block that "this section" means: that of the open question or of the last fact."""
        question = self.open_question
        names = [question.fact] if question and self.lesson.side_trip else self.lesson.current
        return self.topic.block_of[names[-1]] if names else self.block

    @property
    def open_question(self) -> Question | None:
        return self.lesson.open_question(self.topic)

    @property
    def words(self) -> int:
        """How many have been said in this turn."""
        return sum(word_count(said.text) for said in self.utterances)

    def was_told(self, fact: Fact) -> bool:
        lesson = self.lesson
        is_to_tell = fact.id in lesson.presumed or fact.id in lesson.retold
        return fact.id in self.beliefs.levels and not is_to_tell

    def was_missed_untold(self, fact: Fact) -> bool:
        """Tell whether a test ahead of the lesson has found that a fact needs teaching."""
        return fact.id in self.lesson.presumed and self.beliefs.is_missed(fact.id)

    def wait_for(self, awaited: Awaited) -> None:
        self.lesson = replace(self.lesson, awaiting=awaited)

    def wordings(self, fact: Fact, move: Move) -> tuple[str, ...]:
        """List what a move can say about a fact, best first."""
        familiar = self.beliefs.familiar
        return self.prepared.attachments.wordings(fact, move, familiar, self._is_off_screen)

    def facts(self, names: Iterable[str]) -> list[Fact]:
        return [self.topic.fact_by_id[name] for name in names]

    def at_hand(self) -> list[Fact]:
        """What a bare "huh?" or "more" refers to."""
        lesson = self.lesson
        return self.facts([lesson.aside] if lesson.aside else lesson.current)

    def in_talk(self) -> list[Fact]:
        """What "that" refers to: the open question's fact, unless another has come up since."""
        question = self.open_question
        return (
            self.facts([question.fact]) if question and not self.lesson.aside else self.at_hand()
        )

    def turn_aside(self, fact: Fact) -> None:
        """Put a fact at hand without moving the lesson on."""
        self.lesson = replace(self.lesson, aside=fact.id, last_question="", scaffolds=0)

    def still_open(self, facts: Iterable[Fact]) -> Iterator[Fact]:
        """Those of the facts that the lesson still means to get across."""
        lesson = self.lesson
        set_aside = {*lesson.parked, *lesson.skipped}
        in_time = set(lesson.time_limit.facts) if lesson.time_limit else None
        for fact in facts:
            wanted = self.is_wanted(fact) and (in_time is None or fact.id in in_time)
            is_known = self.beliefs.is_grounded(fact.id) and not self.was_missed_untold(fact)
            settled = fact.id in set_aside or is_known
            if fact.id in lesson.retold or (
                (wanted or fact.id in lesson.reopened) and not settled
            ):
                yield fact

    def is_wanted(self, fact: Fact) -> bool:
        """Tell whether a fact belongs to a lesson of the depth that the person has chosen."""
        if self.lesson.depth is Depth.ESSENTIALS:
            return fact.id in self.prepared.plan.essentials
        return fact.key or self.lesson.depth is Depth.EVERYTHING

    def untold(self, blocks: Iterable[Block]) -> Iterator[Fact]:
        """Go through the facts of these blocks that the lesson has yet to tell."""
        facts = (fact for block in blocks for fact in self.prepared.plan.facts(block))
        return self.still_open(fact for fact in facts if not self.was_told(fact))

    def ahead(self) -> list[Fact]:
        """List all that the lesson has yet to tell."""
        done = set(self.lesson.done)
        return list(self.untold(it for it in self.prepared.plan.blocks if it.id not in done))

    def say(self, *sentences: str, pictures: Sequence[Picture] = ()) -> None:
        """Send the sentences as one message, leaving out empty ones. It holds one picture."""
        spoken = [sentence for sentence in sentences if sentence]
        if spoken:
            self.utterances.append(Utterance(grammar.paragraph(spoken), *pictures[:1]))
            self.utterances += (Utterance("", picture) for picture in pictures[1:])

    def record(self, fact: Fact, move: Move) -> None:
        self.steps.append(Step(fact.id, move))

    def phrase(self, name: str, **slots: object) -> str:
        """One of a phrase's wordings, chosen for this partner."""
        return self._word(list(grammar.wordings(name))).format(**slots)

    def remark(self, name: str) -> str:
        """A phrase that can be left unsaid, and is once all its wordings are worn out."""
        used = self.lesson.phrases_used
        choices = grammar.wordings(name)
        fresh = [item for item in choices if used.get(item.id, 0) < grammar.MAX_UNASKED_USES]
        return self._word(fresh) if fresh else ""

    def lead(self, name: str, sentence: str, **slots: object) -> str:
        """A text of the topic's, behind a lead-in. A list or code can only follow a colon."""
        if grammar.starts_with_block(sentence):
            lead = self.phrase(name, text="", sentence="", **slots).strip()
            return f"{lead}\n\n{sentence}" if lead.endswith(":") else sentence
        text = grammar.continuing(sentence, self.prepared.common_words)
        return self.phrase(name, text=text, sentence=sentence, **slots)

    def _is_off_screen(self, fact: Fact) -> bool:
        return self.was_told(fact) and fact not in self.taught

    def _word(self, choices: list[Wording]) -> str:
        used = self.lesson.phrases_used
        chosen = grammar.choose(choices, used, self.beliefs.expertise, self.rng)
        counted = {**used, chosen.id: used.get(chosen.id, 0) + 1}
        self.lesson = replace(self.lesson, phrases_used=counted)
        return chosen.template
