import numpy as np
import pytest
from gymnasium.envs.toy_text.frozen_lake import generate_random_map

from howcome.rl_explain import load_world
from howcome.rl_explain.model import Rule, at
from howcome.rl_explain.model.graph import explore
from howcome.rl_explain.solver.policy_iteration import solve
from howcome.rl_explain.transforms.precondition_addition import PreconditionAddition
from howcome.rl_explain.transforms.precondition_relaxation import NarrowRelaxation

MAP = generate_random_map(20, p=0.85, seed=1)


def changes(real):
    """Bans of the best action, under which values fall, and filled holes, which add states."""
    model = real.graph.model
    for state in range(0, len(real.graph), 90):
        elsewhere = ~at(model.features, real.graph.state(state))
        yield PreconditionAddition(Rule("ban"), real.graph.name(real.policy[state]), elsewhere)
    holes = np.argwhere(np.array(list(map(list, MAP))) == "H").tolist()
    for hole in holes[::25]:
        here = at(model.features, tuple(hole))
        yield NarrowRelaxation(Rule("filled"), model.arrivals[1].rule, here, None)


@pytest.mark.parametrize("rewards", [(1, 0, 0), (10, -100, -1)])
def test_starting_from_a_like_model_saves_work_and_changes_no_result(rewards, plain_values):
    model = load_world("frozen-lake", desc=MAP, reward_schedule=rewards).model
    real = solve(explore(model))
    saved = 0
    for change in changes(real):
        graph = explore(change.apply(model))
        afresh, again = solve(graph), solve(graph, like=real)
        assert again.values == pytest.approx(afresh.values, rel=1e-9, abs=1e-20)
        assert (again.policy == afresh.policy).all()
        saved += afresh.work - again.work
    plain = plain_values(graph.model)
    expected = [plain[graph.state(number)] for number in range(len(graph))]
    assert again.values == pytest.approx(expected, abs=1e-7)
    assert saved > 0
