"""The order and size of blocks, where the author has left them open."""

import math
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

import networkx as nx

from howcome.explainer.language.grammar import fixed
from howcome.explainer.topic import Block, Fact

MAX_BLOCK_FACTS = 12
PART_FACTS = 8


def as_steps(facts: Sequence[Fact]) -> tuple[Fact, ...]:
    """A procedure: each step rests on the one before, and none may be left out as inessential."""
    steps = [replace(facts[0], essential=True)]
    for before, fact in pairwise(facts):
        requires = tuple(dict.fromkeys((*fact.requires, before.id)))
        steps.append(replace(fact, essential=True, requires=requires))
    return tuple(steps)


def chained(blocks: Sequence[Block]) -> list[Block]:
    """Notes are written to be read in order, so a block that names no other follows the last."""
    order = _reading_order(blocks)
    previous = {later: (earlier,) for earlier, later in pairwise(order)}
    return [replace(block, after=block.after or previous.get(block.id, ())) for block in blocks]


def split(
    blocks: Sequence[Block], kept_whole: Collection[str], fresh_id: Callable[[str], str]
) -> tuple[Block, ...]:
    """Cut long blocks into even parts. What came after a block comes after its last part."""
    parts = {
        block.id: [block] if block.id in kept_whole else list(_parts(block, fresh_id))
        for block in blocks
    }
    result = []
    for first, *rest in parts.values():
        result += [replace(first, after=tuple(parts[name][-1].id for name in first.after)), *rest]
    return tuple(result)


def _reading_order(blocks: Sequence[Block]) -> list[str]:
    """The written order, except that prerequisites come first."""
    stated: nx.DiGraph[str] = nx.DiGraph()
    stated.add_nodes_from(block.id for block in blocks)
    stated.add_edges_from((name, block.id) for block in blocks for name in block.after)
    block_of = {fact.id: block.id for block in blocks for fact in block.facts}
    implied = stated.copy()
    for block in blocks:
        earlier = {block_of[name] for fact in block.facts for name in fact.requires}
        implied.add_edges_from((name, block.id) for name in earlier - {block.id})
    graph = implied if nx.is_directed_acyclic_graph(implied) else stated
    place = {block.id: index for index, block in enumerate(blocks)}
    return list(nx.lexicographical_topological_sort(graph, key=place.__getitem__))


def _parts(block: Block, fresh_id: Callable[[str], str]) -> Iterator[Block]:
    size = len(block.facts)
    if size <= MAX_BLOCK_FACTS:
        yield block
        return
    facts = _prerequisites_first(block.facts)
    total = math.ceil(size / PART_FACTS)
    name, after, summary = block.id, block.after, block.summary
    for number in range(1, total + 1):
        title = fixed("block_part", title=block.title, number=number, total=total)
        share = facts[(number - 1) * size // total : number * size // total]
        yield Block(name, title, share, after, summary, block.chapter)
        name, after, summary = fresh_id(block.id), (name,), ""


def _prerequisites_first(facts: Sequence[Fact]) -> tuple[Fact, ...]:
    place = {fact.id: index for index, fact in enumerate(facts)}
    graph: nx.DiGraph[int] = nx.DiGraph()
    graph.add_nodes_from(place.values())
    for fact in facts:
        graph.add_edges_from(
            (place[name], place[fact.id]) for name in fact.requires if name in place
        )
    return tuple(facts[index] for index in nx.lexicographical_topological_sort(graph))
