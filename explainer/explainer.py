"""The explainer: takes a partner, a lesson and feedback, and gives the next turn."""

from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import Literal, TypeAlias

import numpy as np

from howcome.explainer.dialogue import checking, opening, responding
from howcome.explainer.dialogue.replies import suggest
from howcome.explainer.dialogue.turn_state import PreparedTopic, TurnState
from howcome.explainer.feedback import Feedback, Reply
from howcome.explainer.language.words import keywords
from howcome.explainer.lesson import Lesson
from howcome.explainer.partner.levels import Beliefs
from howcome.explainer.partner.model import Partner
from howcome.explainer.planning import time_limit
from howcome.explainer.planning.destinations import destination, facts_on, subject_asked_for
from howcome.explainer.planning.mcts import Planner, search
from howcome.explainer.planning.profiles.adaptive import Adaptive
from howcome.explainer.planning.profiles.paper import Paper
from howcome.explainer.planning.profiles.profile import Profile
from howcome.explainer.questions.grader import Grader
from howcome.explainer.retrieval.composing import Composer
from howcome.explainer.retrieval.index import IndexTables
from howcome.explainer.retrieval.models import CrossEncoders, Embed
from howcome.explainer.retrieval.retriever import Context
from howcome.explainer.topic import Fact, Topic
from howcome.explainer.turn import Coverage, Turn

ProfileName: TypeAlias = Literal["adaptive", "paper"]

PROFILES: dict[ProfileName, Profile] = {"adaptive": Adaptive(), "paper": Paper()}


class Explainer:
    """Teaches one topic to any number of people. It keeps nothing about them itself.

    `embed` maps texts to unit vectors; without it, questions are matched by their words alone.
    `encoders` rerank and read what was found, and so tell an answer from a related sentence.
    `planner` values the moves of a block's MDP, and is there to compare other rules with MCTS.
    `tables` are those of the topic's index, if they have been computed before.
    `grader` and `composer` stand for a language model. They need `embed` and `encoders`, by which
    their replies are checked.
    """

    def __init__(
        self,
        topic: Topic,
        *,
        profile: ProfileName = "adaptive",
        embed: Embed | None = None,
        encoders: CrossEncoders | None = None,
        planner: Planner | None = None,
        tables: IndexTables | None = None,
        grader: Grader | None = None,
        composer: Composer | None = None,
    ) -> None:
        self.topic = topic
        planner = planner or partial(search, simulations=PROFILES[profile].simulations)
        self._prepared = PreparedTopic(
            topic, PROFILES[profile], planner, embed, encoders, tables, grader, composer
        )

    def open(
        self, partner: Partner, lesson: Lesson | None, *, rng: np.random.Generator, now: datetime
    ) -> Turn:
        """Start a lesson, or come back to one at the place where it was left."""
        state = self._state(partner, lesson or Lesson(self.topic.id), rng, now)
        if lesson is None:
            opening.begin(state)
        else:
            opening.come_back(state, partner.knowledge_of(self.topic.id).absence(now))
        return self._turn(state, partner, now)

    def respond(
        self,
        partner: Partner,
        lesson: Lesson,
        feedback: Feedback,
        *,
        rng: np.random.Generator,
        now: datetime,
    ) -> Turn:
        """Take one message. Any signal is welcome in any state, also after the lesson's end."""
        state = self._state(partner, lesson, rng, now)
        responding.respond(state, feedback)
        return self._turn(state, partner, now)

    def review(
        self,
        partner: Partner,
        lesson: Lesson,
        fact: str,
        *,
        rng: np.random.Generator,
        now: datetime,
        label: str = "",
    ) -> Turn:
        """Ask about a fact that is due, under a `label` such as "2/8".

        `respond` takes the replies until `lesson.reviewing` is false. The lesson keeps its place.
        """
        state = self._state(partner, lesson, rng, now)
        checking.ask_review(state, self.topic.fact_by_id[fact], label or self.topic.title)
        return self._turn(state, partner, now)

    def replies(self, lesson: Lesson) -> tuple[Reply, ...]:
        """The replies to suggest in this state."""
        return suggest(self._prepared, lesson)

    def words_at_issue(self, lesson: Lesson) -> set[str]:
        """Give the stems that a reply may well use: those of the blocks at hand and of terms."""
        question = lesson.open_question(self.topic)
        names = [*lesson.current, lesson.aside or "", question.fact if question else ""]
        blocks = {self.topic.block_of[name].id for name in names if name in self.topic.block_of}
        facts = (fact for block in self.topic.blocks if block.id in blocks for fact in block.facts)
        terms = (term for fact in self.topic.key_points for term in fact.terms)
        asked = [question.prompt, question.answer, *question.distractors] if question else []
        return set(keywords(" ".join([*(fact.text for fact in facts), *terms, *asked])))

    def has_destination(self, lesson: Lesson, text: str) -> bool:
        """Tell whether a text asks to go to a part of the topic, or to a subject in it."""
        subject = subject_asked_for(text)
        if subject and any(facts_on(subject, self.topic.facts)):
            return True
        here = self._prepared.plan.block_by_id.get(lesson.block or "")
        return destination(text, self._prepared.plan.contents, here) is not None

    def look_up(self, question: str) -> tuple[Coverage, list[Fact]]:
        """Find the facts that answer a question, outside any lesson."""
        answer = self._prepared.retriever.answer(question, Context())
        return answer.coverage, [passage.fact for passage in answer.passages]

    def uses_word(self, word: str) -> bool:
        """Tell whether the topic has this word, give or take an ending or a typo."""
        return self._prepared.index.uses_word(word)

    def closeness(self, text: str) -> float:
        """How close the topic comes to a text. It is quick, and fit to compare topics by."""
        return self._prepared.index.candidates(text, 1)[0].score

    def _state(
        self, partner: Partner, lesson: Lesson, rng: np.random.Generator, now: datetime
    ) -> TurnState:
        knowledge = partner.knowledge_of(self.topic.id)
        beliefs = Beliefs(partner, knowledge.within(self.topic).at(now))
        changed = knowledge.facts.keys() - beliefs.levels.keys()
        lesson = lesson.within(self.topic, changed).reopening(self.topic, beliefs.levels)
        lesson = replace(lesson, time_limit=time_limit.left_of(lesson.time_limit, now))
        return TurnState(self._prepared, beliefs, lesson, rng, now)

    def _turn(self, state: TurnState, partner: Partner, now: datetime) -> Turn:
        limit = time_limit.left_of(state.lesson.time_limit, now, state.words)
        return Turn(
            partner=state.beliefs.applied_to(partner, self.topic, now),
            lesson=replace(state.lesson, edition=self.topic.edition, time_limit=limit),
            utterances=tuple(state.utterances),
            replies=self.replies(state.lesson),
            moves=tuple(state.steps),
            finished=state.finished,
            answered=state.answered,
            uncovered=state.coverage in (Coverage.NEAREST, Coverage.NOT_COVERED),
            coverage=state.coverage,
            confidence=state.confidence,
            graded=state.graded,
            disputed=state.disputed,
            overruled=state.overruled,
            lost=state.lost,
            marked=state.marked,
            began_graded_test=state.began_graded_test,
            graded_test=state.graded_test,
        )
