"""What is known of an agent, as a topic in which a question that names no fact is looked up."""

from collections.abc import Iterator
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from howcome.explainer import Block, Coverage, Explainer, Fact, Topic
from howcome.explainer.language.sentences import sentences
from howcome.service.catalogue.agents import Agent
from howcome.service.phrases import say
from howcome.service.skills.skill import Request
from howcome.service.skills.why.conversation import Entry, conversation_with
from howcome.service.skills.why.reading.english import normalised, stems, unlike
from howcome.service.skills.why.reading.matcher import without

RELATED, SAME = 0.5, 0.8  # cosines of two words
_MOST_TOLD = 4

_sheets: WeakKeyDictionary[Agent, tuple[Topic, Explainer]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Finding:
    """Sentences of the sheet. Unless it `is_sure`, they are only the nearest to the question.

    Attributes:
        is_on_it: They have every word of the question, or one that is related to it.
    """

    text: str
    is_sure: bool
    is_on_it: bool

    @property
    def worded(self) -> str:
        """The sentences, with as much doubt as is due."""
        if self.is_sure:
            return self.text
        return say("what_i_know" if self.is_on_it else "nearest", text=self.text)


def look_up(request: Request, agent: Agent) -> Finding | None:
    """Find what an agent's sheet says on a message. It is sure only if it has all its words."""
    plain = normalised(request.text)
    embed, encoders = request.catalogue.embed, request.catalogue.encoders
    if agent not in _sheets:
        sheet = _sheet(agent)
        _sheets[agent] = sheet, Explainer(sheet, embed=embed, encoders=encoders)
    sheet, explainer = _sheets[agent]
    coverage, facts = explainer.look_up(request.text)
    is_answered = coverage is Coverage.ANSWERED
    said, names = without(plain, "measure", "frame").split(), stems(" ".join(agent.names))
    asked = [word for word in said if not stems(word) <= names]

    def lacking(fact: Fact, similar: float) -> int:
        return len(unlike(asked, _words_of(fact), embed, similar))

    if not is_answered or all(lacking(fact, RELATED) for fact in facts):
        is_answered, facts = False, [*facts, *_with_a_word(sheet, request, stems(" ".join(asked)))]
    gaps = [lacking(fact, RELATED) for fact in facts]
    fewest = min(gaps, default=len(asked))
    best = [fact for fact, gap in zip(facts, gaps, strict=True) if gap == fewest]
    if not best or (asked and fewest == len(asked)):
        return None
    is_sure = is_answered and not all(lacking(fact, SAME) for fact in best)
    texts = list(dict.fromkeys(fact.text for fact in best))[:_MOST_TOLD]
    return Finding(" ".join(texts), is_sure, is_on_it=bool(asked) and not fewest)


def _with_a_word(sheet: Topic, request: Request, asked: frozenset[str]) -> list[Fact]:
    """List the sentences that have a word of a question, the nearest to it first."""
    facts = [it for block in sheet.blocks for it in block.facts if asked & stems(_words_of(it))]
    vectors = request.catalogue.embed([request.text, *map(_words_of, facts)])
    return [facts[at] for at in np.argsort(-(vectors[1:] @ vectors[0]))[:_MOST_TOLD]]


def _words_of(fact: Fact) -> str:
    return " ".join([fact.text, *fact.asked_as])


def _sheet(agent: Agent) -> Topic:
    entries = {entry.text: entry for entry in _entries(agent)}.values()
    # Each is a section of its own, since a neighbour on the sheet says nothing about it.
    blocks = (
        Block(str(at), agent.title, (Fact(str(at), entry.text, asked_as=entry.asked_as),))
        for at, entry in enumerate(entries)
    )
    return Topic(agent.name, agent.title, tuple(blocks))


def _entries(agent: Agent) -> Iterator[Entry]:
    for sentence in sentences(agent.world.description):
        yield Entry.of(sentence, "asks_chance") if "%" in sentence else Entry(sentence)
    yield from conversation_with(agent).entries()
