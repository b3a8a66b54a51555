import numpy as np
import pytest

from howcome.rl_explain import World
from howcome.rl_explain.model import (
    ALWAYS,
    Action,
    Features,
    Model,
    Outcome,
    Precondition,
    Reward,
    Rule,
    StateEvent,
    assign,
    compute,
    equals,
    shift,
    where,
)
from howcome.rl_explain.model.dynamics import step


def _rule(name, subject=""):
    return Rule(name, f"{name} holds", f"{name} did not hold", subject=subject)


def _random_world(seed, only_costs=False):
    """Uses every part of the model; with `only_costs`, it is like a classical planning task."""
    random = np.random.default_rng(seed)
    collected = Features()
    sizes = random.integers(2, 5, size=3)
    features = [collected.add(f"f{n}", range(k), _rule(f"f{n}")) for n, k in enumerate(sizes)]

    def feature():
        return features[random.integers(len(features))]

    def condition():
        one, two = random.permutation(3)[:2]
        table = where([features[one], features[two]], lambda *_: random.random() < 0.7)
        single = equals(feature(), int(random.integers(2)))
        return [table, single, table | single, table & ~single][random.integers(4)]

    def effect():
        target = feature()
        return [
            assign(target, 1, when=condition()),
            shift(target, 1),
            shift(target, -1, rule=_rule("use")),
            compute(target, [feature()], lambda value: value % 2),
        ][random.integers(4)]

    amounts = {"a": -1.0, "b": -2.0 if only_costs else 3.0}

    def rewards():
        name = random.choice(list(amounts))
        when = ALWAYS if only_costs or random.random() < 0.5 else condition()
        return (Reward(name, amounts[name], name, when),)

    def outcome(side):
        when = condition() if side else ALWAYS
        rules = (_rule(f"side{side}", "die"),)
        return Outcome((effect(), effect()), rewards(), random.uniform(0.1, 1), when, rules=rules)

    def action(name):
        outcomes = tuple(map(outcome, range(1 if only_costs else random.integers(1, 4))))
        needs = tuple(
            Precondition(_rule(f"need{n}"), condition(), outcome(0) if n else None)
            for n in random.permutation(3)[: random.integers(3)]
        )
        return Action(name, f"do {name}", outcomes, needs)

    goal = equals(features[0], 1) & equals(features[1], 1)
    arrivals = [StateEvent(Rule("goal"), goal, ends=True)]
    if not only_costs:
        arrivals.append(StateEvent(_rule("trap"), ~condition(), rewards()))
    actions = tuple(map(action, "wxyz"))
    model = Model(tuple(features), actions, (0, 0, 0), tuple(arrivals), 0.9, dead_end=-1)
    return World(name="random", model=model)


def _plain_values(model):
    """Textbook value iteration over the plain-Python dynamics."""
    options = {}
    pending = [model.start]
    while pending:
        state = pending.pop()
        if state not in options:
            tried = (step(model, state, action).transitions for action in model.actions)
            options[state] = [transitions for transitions in tried if transitions]
            pending += [t.state for each in options[state] for t in each if not t.ends]
    number = {state: n for n, state in enumerate(options)}
    shape = (len(options), len(model.actions))
    reward, chance = np.full(shape, -np.inf), np.zeros((*shape, len(options)))
    for state, n in number.items():
        if not options[state]:
            reward[n, 0], chance[n, 0, n] = model.dead_end, 1
        for a, transitions in enumerate(options[state]):
            reward[n, a] = sum(t.probability * t.reward for t in transitions)
            for t in transitions:
                if not t.ends:
                    chance[n, a, number[t.state]] += t.probability
    values = np.zeros(len(options))
    for _ in range(int(np.log(1e-10) / np.log(model.discount))):
        values = (reward + model.discount * chance @ values).max(axis=1)
    return dict(zip(options, values, strict=True))


@pytest.fixture(scope="session")
def random_world():
    return _random_world


@pytest.fixture(scope="session")
def plain_values():
    return _plain_values
