"""How often is a why-question read as it was meant?

    python benchmarks/why_reading/score.py [tuning|held_out] [--verbose]

A label is one of these. Those after `ask or` may also be asked back about.

    3: north west     these actions, from step 3       3: north|west    either
    3: not east       anything else at step 3          3: east+*        of two agents, the first
    at 2,1: right     from that cell                   shortest         a shortest way to the end
    visit PLACE...    a way through one of these       without ACTION   another way, without it
    lift SUBJECT      a what-if that lifts a rule      start STATE      one from another state
    reward TERM=X     discount X     time STEPS        ask           nothing that has an answer
"""

import re
import sys
from collections import Counter
from fnmatch import fnmatchcase
from pathlib import Path

import gymnasium
import numpy as np
import yaml

from howcome.rl_explain import load_gym, world_names
from howcome.rl_explain.model.dynamics import replay
from howcome.service.catalogue.agents import Agent, Agents
from howcome.service.inference.embedder import Embedder
from howcome.service.setup.settings import Settings
from howcome.service.skills.why.reading.changes import Change, read_change
from howcome.service.skills.why.reading.grounding import ground
from howcome.service.skills.why.reading.results import Understood
from howcome.service.state.inquiry import PartialQuery

SHORTEST = {"frozen-lake": 6, "apple-picking": 11}
WHAT_IF = ("lift", "start", "reward", "discount", "time")


def agent_of(name):
    if name in world_names():
        return Agents(Settings())[name]
    world = load_gym(gymnasium.make(name), np.random.default_rng(0))
    return Agent("mine", "mine", (), frozenset(), lambda: (world, None))


def actions_in(text):
    return re.findall(r"\([^)]*\)|[^\s|]+", text)


def places_in(world, state):
    board = world.board(state)
    atoms = {each.name for each in world.model.features if each.read(state) is True}
    return atoms | {f"{row},{column}" for row, column in (board.movers.values() if board else ())}


def is_the_question(agent, read, label):
    query = read.query
    agent = agent.started_at(query.start)
    world, expected = agent.world, query.plan[query.step - 1 :]
    steps = list(replay(world.model, query.plan))
    kind, _, rest = label.partition(" ")
    if kind == "shortest":
        return bool(steps[-1].likeliest.ends) and len(steps) == SHORTEST[world.name]
    if kind == "without":
        return rest not in query.plan and query.plan != agent.actions[: len(query.plan)]
    if kind == "visit":
        reached = (each.likeliest.state for each in steps if each.transitions)
        return any(places_in(world, state) & set(actions_in(rest)) for state in reached)
    where, _, plan = label.partition(": ")
    if where.startswith("at "):
        is_there = where[3:] in places_in(world, agent.run[query.step - 1].state)
    else:
        is_there = not query.start and query.step == int(where)
    if plan.startswith("not "):
        # "Why refuel?" may be answered by a whole way that has no need to.
        is_spared = plan[4:] not in query.plan and query.step < int(where) and len(expected) > 1
        return is_spared or (is_there and not fnmatchcase(expected[0], plan[4:]))
    if "|" in plan:
        return is_there and set(read.either) == {(each,) for each in actions_in(plan)}
    if "*" in plan:
        own = agent.actions[query.step - 1].split("+")
        plan = "+".join(o if p == "*" else p for p, o in zip(plan.split("+"), own, strict=True))
    return is_there and list(expected) == actions_in(plan)


def is_the_change(agent, change, label):
    kind, _, rest = label.partition(" ")
    model, real = change.world.model, agent.world.model
    if kind == "lift":
        first = change.transforms[0] if change.transforms else None
        return bool(first) and first.rule.subject == rest and "always" not in first.text
    if kind == "reward":
        term, amount = rest.split("=")
        amounts = {each.amount for each in model.rewards() if each.name == term}
        return np.allclose(list(amounts), float(amount))
    if kind == "discount":
        return model.discount == float(rest)
    if kind == "time":
        return bool(model.clock) and len(model.clock.values) - 1 == int(rest)
    board = change.world.board(model.start)
    values = {f"{each.name}={each.read(model.start)}" for each in model.features}
    for row, column in board.movers.values() if board else ():
        values |= {f"row={row}", f"column={column}"}
    facts = values | places_in(change.world, model.start)
    return kind == "start" and model.start != real.start and set(actions_in(rest)) <= facts


def judge(agent, question, label, embed):
    """`right`, `asked back` or `misread`; and what was made of the question."""
    may_ask, label = label.startswith("ask"), label.removeprefix("ask or ")
    if label.startswith(WHAT_IF) or question.startswith("what if"):
        read = read_change(agent, question, embed)
        is_read, said = isinstance(read, Change), getattr(read, "belief", read)
        is_right = is_read and label != "ask" and is_the_change(agent, read, label)
    else:
        read = ground(agent, PartialQuery(question), embed)
        is_read, said = isinstance(read, Understood), getattr(read, "gloss", read)
        is_right = is_read and label != "ask" and is_the_question(agent, read, label)
    if is_read:
        return ("right" if is_right else "misread"), said
    return ("right" if may_ask else "asked back"), said


def score(half, embed, verbose=False):
    worlds = yaml.safe_load(Path(__file__).with_name(f"{half}.yaml").read_text())
    counts = Counter()
    for name, questions in worlds.items():
        agent = agent_of(name)
        for question, label in questions.items():
            outcome, said = judge(agent, question, label, embed)
            counts[outcome] += 1
            if verbose and outcome != "right":
                print(f"{outcome}: {name}: {question} [{label}] -> {said}")
    return counts


if __name__ == "__main__":
    halves = [each for each in sys.argv[1:] if each[0] != "-"] or ["tuning", "held_out"]
    embedder = Embedder()
    for half in halves:
        counts = score(half, embedder, "--verbose" in sys.argv)
        shares = (
            f"{name} {count} ({count / counts.total():.1%})" for name, count in counts.items()
        )
        print(f"{half}, {counts.total()} questions: {', '.join(shares)}")
