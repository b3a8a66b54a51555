"""The lessons that can be taken and the agents that can be asked about."""

from collections.abc import Container, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Self

from howcome.explainer import CrossEncoders, Embed, Explainer, Topic
from howcome.service.catalogue.agents import Agent, Agents
from howcome.service.catalogue.indexes import Indexes
from howcome.service.catalogue.library import Library
from howcome.service.catalogue.names import Mention, mentions, words
from howcome.service.catalogue.pictures import Pictures
from howcome.service.catalogue.rule_levels import rules_topic
from howcome.service.catalogue.rule_topics import rule_topic
from howcome.service.catalogue.sharing import PublicOnly
from howcome.service.catalogue.topic_names import (
    subject_of,
    topic_asked_for,
    topic_called,
    topic_mentioned,
    topic_requested,
    topic_returned_to,
)

if TYPE_CHECKING:
    from howcome.service.language_model.chat_model import ChatModel

_SEPARATOR = "|"
_LONG_NAME = 7  # letters, from which a misspelt name is hardly another word
_COVERING_ABOVE = 0.6  # a closeness


@dataclass(frozen=True)
class Course:
    """What one lesson teaches. Courses whose topics share an id share what is known."""

    key: str
    explainer: Explainer

    @property
    def topic(self) -> Topic:
        return self.explainer.topic


def agent_of_course(key: str) -> str:
    """The name of the agent whose rules a course teaches; empty for a topic's."""
    return key.partition(_SEPARATOR)[0].partition(rules_topic(""))[2]


def is_on_some_rules(key: str) -> bool:
    """Whether a course teaches chosen rules of a world, and not all of them or a topic."""
    return bool(agent_of_course(key)) and _SEPARATOR in key


class Catalogue:
    def __init__(
        self,
        library: Library,
        indexes: Indexes,
        agents: Agents,
        embed: Embed,
        pictures: Pictures,
        encoders: CrossEncoders | None = None,
        model: "ChatModel | None" = None,
    ) -> None:
        self._library = library
        self._public_topics: Mapping[str, Topic] | None = None
        self._indexes = indexes
        self._agents = agents
        self.agents: Mapping[str, Agent] = agents
        self.embed = embed
        self.encoders = encoders
        self.pictures = pictures
        self.model = model
        self._explainer = partial(Explainer, embed=embed, encoders=encoders)
        if model:
            self._explainer = partial(
                self._explainer, grader=model.grader, composer=model.composer
            )
        self._explainers: dict[str, Explainer] = {}
        self._rule_explainers: dict[tuple[Agent, tuple[str, ...]], Explainer] = {}

    @property
    def topics(self) -> Mapping[str, Topic]:
        return self._library.topics() if self._public_topics is None else self._public_topics

    @property
    def chosen_topics(self) -> list[Topic]:
        """The topics that the owner has chosen for the greeting."""
        is_offered = self._library.sharing.is_offered
        return [topic for name, topic in self.topics.items() if is_offered(name)]

    @property
    def suggested_topics(self) -> list[Topic]:
        """The chosen topics, or else all but the bundled ones that the owner has hidden."""
        is_hidden = self._library.sharing.is_hidden
        shown = [topic for name, topic in self.topics.items() if not is_hidden(name)]
        return self.chosen_topics or shown or list(self.topics.values())

    def for_strangers(self) -> Self:
        """Give the part that is public just now. Nothing else can be reached through it."""
        public = copy(self)
        public._public_topics = PublicOnly(self.topics, self._library.sharing)
        public.agents = self._agents.public()
        return public

    def course(self, key: str | None) -> Course | None:
        """None if its topic or agent is gone."""
        if key is None:
            return None
        if taught := self.topics.get(key):
            if key not in self._explainers or self._explainers[key].topic is not taught:
                tables = self._indexes.tables(taught)
                self._explainers[key] = self._explainer(taught, tables=tables)
            return Course(key, self._explainers[key])
        agent = self.agents.get(agent_of_course(key))
        return self.rules_course(agent, key.split(_SEPARATOR)[1:]) if agent else None

    def rules_course(self, agent: Agent, subjects: Sequence[str] = ()) -> Course:
        """A course on some rules of an agent's world. With none that it has, on all of them."""
        taught = tuple(name for name in subjects if name in agent.rulebook.by_subject)
        if (agent, taught) not in self._rule_explainers:
            topic = rule_topic(agent, taught, self.pictures)
            self._rule_explainers[agent, taught] = self._explainer(topic)
        key = _SEPARATOR.join([rules_topic(agent.name), *taught])
        return Course(key, self._rule_explainers[agent, taught])

    def closest(self, text: str, above: float, also: Course | None = None) -> list[Course]:
        """The topics that come close to a text, the closest first. `also` is ranked with them."""
        courses = dict.fromkeys(filter(None, [also, *map(self.course, self.topics)]))
        closeness = {course: course.explainer.closeness(text) for course in courses}
        ranked = sorted(closeness, key=lambda course: -closeness[course])
        return [course for course in ranked if closeness[course] > above]

    def topic_named_in(self, text: str) -> Course | None:
        """The topic that has one of its names in the text."""
        return self.course(topic_mentioned(text, self.topics))

    def topic_called(self, text: str) -> Course | None:
        """The topic whose name is all that the text says."""
        return self.course(topic_called(text, self.topics))

    def topic_requested(self, text: str) -> Course | None:
        """The topic that the text asks for in so many words."""
        return self.course(topic_requested(text, self.topics))

    def topic_asked_for(self, text: str) -> Course | None:
        """The topic that has all of a request's telling words in one of its names."""
        return self.course(topic_asked_for(text, self.topics))

    def topic_covering(self, text: str) -> Course | None:
        """The topic that is closest to the subject of a request, if it uses most of its words."""
        subject = [word for word in subject_of(text) if not word.isdecimal()]
        for course in self.closest(" ".join(subject), _COVERING_ABOVE)[:1] if subject else ():
            if 2 * sum(map(course.explainer.uses_word, subject)) >= len(subject):
                return course
        return None

    def topic_returned_to(self, text: str, begun: Container[str]) -> Course | None:
        """The topic, of those begun, that the text asks to take up again."""
        topics = {key: topic for key, topic in self.topics.items() if key in begun}
        return self.course(topic_returned_to(text, topics))

    def agent_named_in(self, text: str, in_focus: str | None = None) -> Agent | None:
        """The agent that a text names, other than by a word of the world that is `in_focus`.

        "The apple" names the orchard, but not while the talk is of the snake. The name of
        an environment counts after all others, and only if it leaves no choice of agent.
        """
        sentence = words(text)
        own_words = self.agents[in_focus].words if in_focus and in_focus in self.agents else ()

        def is_meant(mention: Mention) -> bool:
            written = " ".join(sentence[mention.start : mention.end])
            if in_focus and mention.typos > 1 and len(written) < _LONG_NAME:
                return False  # "apply" must not turn the talk to apples
            if mention.typos:  # "drive" is no slip for "driver"
                return not any(written in agent.words for agent in self.agents.values())
            return mention.name == in_focus or written not in own_words

        agents = dict(self.agents)
        found = mentions(sentence, {name: agent.own_names for name, agent in agents.items()})
        acting = [
            mention
            for name, agent in agents.items()
            for mention in mentions(sentence, {name: agent.environment})
        ]
        is_plain = len({mention.name for mention in acting}) == 1
        found += [mention for mention in acting if is_plain or mention.name == in_focus]
        best = min(filter(is_meant, found), key=lambda match: match.rank, default=None)
        return self.agents[best.name] if best else None
