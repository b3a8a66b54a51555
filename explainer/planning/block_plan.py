"""The global plan: a partial order of blocks, from which the partner model picks the next."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import islice
from statistics import fmean

import networkx as nx

from howcome.explainer.partner.levels import Beliefs
from howcome.explainer.planning.contents import Contents
from howcome.explainer.topic import Block, Fact, Topic

# How far the plan strays from the author's order: among how many blocks it chooses, and how much
# easier, in units of complexity, a block must be to overtake one other.
CANDIDATES = 3
OVERTAKING_COST = 0.1


class BlockPlan:
    """The orders that a topic allows, of its blocks and of the facts within each."""

    def __init__(self, topic: Topic) -> None:
        self.graph = _block_graph(topic)
        self.block_by_id = {block.id: block for block in topic.blocks}
        block_order = _in_order(self.graph, list(self.block_by_id))
        self.blocks = tuple(self.block_by_id[name] for name in block_order)
        self.contents = Contents(self.blocks)

        prerequisites = _graph((fact.id, fact.requires) for fact in topic.facts)
        self._facts: dict[str, list[Fact]] = {block.id: [] for block in topic.blocks}
        for name in _in_order(prerequisites, [fact.id for fact in topic.facts]):
            self._facts[topic.block_of[name].id].append(topic.fact_by_id[name])
        self.dependants: Mapping[str, int] = dict(prerequisites.out_degree)
        self.essentials = _essentials(topic, prerequisites)

    def facts(self, block: Block) -> Sequence[Fact]:
        """A block's facts in the author's order, except that prerequisites come first."""
        return self._facts[block.id]

    def number(self, block: Block, done: Collection[str]) -> int:
        """Its section's place in this lesson, from 1. One that was reopened still counts."""
        before = {*done, *nx.ancestors(self.graph, block.id)}
        before -= nx.descendants(self.graph, block.id)
        own = self.contents.section_of[block.id]
        sections = (section for section in self.contents.sections if section is not own)
        return sum(section.blocks[0].id in before for section in sections) + 1

    def next_block(self, done: Collection[str], beliefs: Beliefs) -> Block | None:
        """An expert follows the author's order; a novice gets the easier blocks first."""
        finished = set(done)
        ready = (
            block
            for block in self.blocks
            if block.id not in finished and finished.issuperset(self.graph.pred[block.id])
        )
        costs = {
            block.id: place * OVERTAKING_COST + (1 - beliefs.expertise) * _effort(block, beliefs)
            for place, block in enumerate(islice(ready, CANDIDATES))
        }
        return self.block_by_id[min(costs, key=costs.__getitem__)] if costs else None


def _effort(block: Block, beliefs: Beliefs) -> float:
    return fmean(fact.complexity * (1 - beliefs.levels.get(fact.id, 0)) for fact in block.facts)


def _graph(earlier: Iterable[tuple[str, Iterable[str]]]) -> "nx.DiGraph[str]":
    graph: nx.DiGraph[str] = nx.DiGraph()
    for name, others in earlier:
        graph.add_node(name)
        graph.add_edges_from((other, name) for other in others)
    return graph


def _block_graph(topic: Topic) -> "nx.DiGraph[str]":
    """The author's order of blocks, and what prerequisites add to it without making a circle."""
    stated = _graph((block.id, block.after) for block in topic.blocks)
    implied = stated.copy()
    for fact in topic.facts:
        block = topic.block_of[fact.id].id
        earlier = {topic.block_of[name].id for name in fact.requires} - {block}
        implied.add_edges_from((other, block) for other in earlier)
    return implied if nx.is_directed_acyclic_graph(implied) else stated


def _in_order(graph: "nx.DiGraph[str]", preferred: Sequence[str]) -> list[str]:
    place = {name: index for index, name in enumerate(preferred)}
    return list(nx.lexicographical_topological_sort(graph, key=place.__getitem__))


def _essentials(topic: Topic, prerequisites: "nx.DiGraph[str]") -> frozenset[str]:
    """The key points marked essential, or else the first of each block, and what they rest on."""
    marked = [fact.id for fact in topic.key_points if fact.essential]
    firsts = {topic.block_of[fact.id].id: fact.id for fact in reversed(topic.key_points)}
    seeds = marked or list(firsts.values())
    layers = nx.bfs_layers(prerequisites.reverse(copy=False), seeds)
    return frozenset(name for layer in layers for name in layer)
