"""What is known of an agent, as a topic in which a question that names no fact is looked up."""

from collections.abc import Iterator
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from howcome.explainer import Block, Coverage, Explainer, Fact, Topic
from howcome.explainer.language.sentences import sentences
from howcome.service.catalogue.agents import Agent
from howcome.service.skills.skill import Request
from howcome.service.skills.why.conversation import Entry, conversation_with
from howcome.service.skills.why.reading.english import normalised, stems, unlike
from howcome.service.skills.why.reading.matcher import find, without

RELATED, SAME = 0.5, 0.8  # cosines of two words

_sheets: WeakKeyDictionary[Agent, Explainer] = WeakKeyDictionary()


@dataclass(frozen=True)
class Finding:
    """Sentences of the sheet. Unless it `is_sure`, they are only the nearest to the question."""

    text: str
    is_sure: bool


def look_up(request: Request, agent: Agent) -> Finding | None:
    """Find what an agent's sheet says on a message. It is sure only if it has all its words."""
    plain = normalised(request.text)
    if find("defining", plain):
        return None  # The sheet uses the field's words, and explains none.
    embed, encoders = request.catalogue.embed, request.catalogue.encoders
    if agent not in _sheets:
        _sheets[agent] = Explainer(_sheet(agent), embed=embed, encoders=encoders)
    coverage, facts = _sheets[agent].look_up(request.text)
    said, names = without(plain, "measure", "frame").split(), stems(" ".join(agent.names))
    asked = [word for word in said if not stems(word) <= names]

    def lacking(fact: Fact, similar: float) -> int:
        return len(unlike(asked, " ".join([fact.text, *fact.asked_as]), embed, similar))

    gaps = [lacking(fact, RELATED) for fact in facts]
    fewest = min(gaps, default=len(asked))
    best = [fact for fact, gap in zip(facts, gaps, strict=True) if gap == fewest]
    if not best or (asked and fewest == len(asked)):
        return None
    is_sure = coverage is Coverage.ANSWERED and not all(lacking(fact, SAME) for fact in best)
    return Finding(" ".join(fact.text for fact in best), is_sure)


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
