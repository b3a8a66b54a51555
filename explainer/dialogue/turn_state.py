"""A turn while it is being made."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from statistics import fmean

import numpy as np

from howcome.explainer.language import grammar
from howcome.explainer.language.words import word_count
from howcome.explainer.lesson import Attempt, Lesson
from howcome.explainer.partner.levels import Beliefs
from howcome.explainer.planning.block_plan import BlockPlan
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
        self.grader = grader
        self.plan = BlockPlan(topic)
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
        self.mean_length = fmean(word_count(fact.text) for fact in topic.facts)
        self.questions_on: dict[str, list[Question]] = {}
        for question in topic.questions:
            self.questions_on.setdefault(question.fact, []).append(question)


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
    overruled: Attempt | None = None
    lost: tuple[str, ...] = ()
    skips: int = 0  # of facts that the person likely knows

    @property
    def topic(self) -> Topic:
        return self.prepared.topic

    @property
    def block(self) -> Block | None:
        return self.prepared.plan.block_by_id.get(self.lesson.block or "")

    @property
    def words(self) -> int:
        """How many have been said in this turn."""
        return sum(word_count(said.text) for said in self.utterances)

    def was_told(self, fact: Fact) -> bool:
        return fact.id in self.beliefs.levels and fact.id not in self.lesson.presumed

    def facts(self, names: Iterable[str]) -> list[Fact]:
        return [self.topic.fact_by_id[name] for name in names]

    def at_hand(self) -> list[Fact]:
        """What a bare "huh?" or "more" refers to."""
        lesson = self.lesson
        return self.facts([lesson.aside] if lesson.aside else lesson.current)

    def turn_aside(self, fact: Fact) -> None:
        """Put a fact at hand without moving the lesson on."""
        self.lesson = replace(self.lesson, aside=fact.id, last_question="", scaffolds=0)

    def still_open(self, facts: Iterable[Fact]) -> Iterator[Fact]:
        """Those of the facts that the lesson still means to get across."""
        lesson = self.lesson
        set_aside = {*lesson.parked, *lesson.skipped}
        essentials = self.prepared.plan.essentials
        in_time = set(lesson.time_limit.facts) if lesson.time_limit else None
        for fact in facts:
            wanted = not lesson.essentials_only or fact.id in essentials
            wanted = wanted and (in_time is None or fact.id in in_time)
            settled = fact.id in set_aside or self.beliefs.is_grounded(fact.id)
            if (wanted or fact.id in lesson.reopened) and not settled:
                yield fact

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

    def _word(self, choices: list[Wording]) -> str:
        used = self.lesson.phrases_used
        chosen = grammar.choose(choices, used, self.beliefs.expertise, self.rng)
        counted = {**used, chosen.id: used.get(chosen.id, 0) + 1}
        self.lesson = replace(self.lesson, phrases_used=counted)
        return chosen.template
