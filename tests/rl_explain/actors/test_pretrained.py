"""Agents from tables, functions and checkpoints."""

import json
import os
import pickle
import zipfile
from base64 import b64encode
from importlib.util import find_spec

import gymnasium
import numpy as np
import pytest
from gymnasium.wrappers import FlattenObservation

from howcome.rl_explain import InputError, explain, load_agent, load_gym

NAMES = ["left", "down", "right", "up"]
# A best policy on the slippery lake, as textbooks print it.
CAUTIOUS = [0, 3, 3, 3, 0, 0, 0, 0, 3, 1, 0, 0, 0, 2, 1, 0]
Q = np.eye(4)[CAUTIOUS] * 0.5 + 0.25
VISITED = [14, 13, 10, 9, 8, 6, 4, 3, 2, 1, 0]
SHORT_PLAN = "down down right down right right"

needs_deep = pytest.mark.skipif(
    not (find_spec("stable_baselines3") or os.environ.get("CI")), reason="needs the extra `deep`"
)


def world_of(env):
    return load_gym(env, np.random.default_rng(0))


@pytest.fixture(scope="module")
def lake():
    return world_of(gymnasium.make("FrozenLake-v1"))


def rows(table, separator=",", numbered=False):
    lines = ([state] * numbered + list(row) for state, row in enumerate(table))
    return "\n".join(separator.join(map(str, line)) for line in lines)


FILES = {
    "plain.csv": rows(Q),
    "pandas.csv": ",0,1,2,3\n" + rows(Q, numbered=True),
    "number-header.csv": "0,1,2,3\n" + rows(Q),
    "spreadsheet.CSV": "\ufeffMy table\r\n\r\nState;Left;Down;Right;Up\r\n"
    + rows(Q, ";", numbered=True).replace(".", ",").replace("\n", "\r\n")
    + "\r\n;;;;\r\n",
    "reordered.csv": "up,right,down,left\n" + rows(Q[:, ::-1]),
    "notes.csv": "note,left,down,right,up\n" + rows([["seen", *row] for row in Q]),
    "savetxt.csv": rows(Q, " "),
    "policy.csv": "state,action\n" + rows([[NAMES[each]] for each in CAUTIOUS], numbered=True),
    "policy-grid.csv": rows(np.reshape(CAUTIOUS, (4, 4))),
    "prefixed.csv": "Q_up,Q_right,Q_down,Q_left\n" + rows(Q[:, ::-1]),
    "called.csv": "s;Q(s,up);Q(s,right);Q(s,down);Q(s,left)\n" + rows(Q[:, ::-1], ";", True),
    "initials.csv": "U,R,D,L\n" + rows(Q[:, ::-1]),
    "compass.csv": "North,East,South,West\n" + rows(Q[:, ::-1]),
    "compass-initials.csv": "state,N,E,S,W\n" + rows(Q[:, ::-1], numbered=True),
    "counted.csv": "a4,a3,a2,a1\n" + rows(Q[:, ::-1]),
    "with-best.csv": "left,down,right,up,best_action\n" + rows(np.c_[Q, CAUTIOUS]),
    "long.csv": "state,action,q_value\n"
    + rows([s, NAMES[a], Q[s, a]] for a in range(4) for s in VISITED),
    "long-pandas.csv": ",s,a,q\n"
    + rows(([s, a, Q[s, a]] for s, a in np.ndindex(16, 4)), numbered=True),
    "visited.csv": "state,left,down,right,up\n" + rows([s, *Q[s]] for s in VISITED),
    "visited-pandas.csv": ",0,1,2,3\n" + rows([s, *Q[s]] for s in VISITED),
    "visited-bare.csv": rows([s, *Q[s]] for s in VISITED),
    "cells.csv": "col,row,L,D,R,U\n" + rows([s % 4, s // 4, *Q[s]] for s in VISITED),
    "tuples.csv": "state,L,D,R,U\n" + rows([f'"{divmod(s, 4)}"', *Q[s]] for s in VISITED),
    "pairs.json": json.dumps({str(pair): Q[pair] for pair in np.ndindex(16, 4)}),
    "q.json": json.dumps(Q.tolist()),
    "policy.json": json.dumps({state: NAMES[each] for state, each in enumerate(CAUTIOUS)}),
}


@pytest.mark.parametrize("name", FILES)
def test_a_table_gives_the_same_agent_however_it_was_saved(lake, tmp_path, name):
    (tmp_path / name).write_text(FILES[name], encoding="utf-8", newline="")

    answer = explain(lake, SHORT_PLAN, agent=load_agent(lake, tmp_path / name), episodes=1)

    assert answer.verdict == "explained"
    assert answer.agent.value == pytest.approx(0.5420, abs=1e-4)
    assert "an exact solver stands in" in answer.text


class Predicts:
    def predict(self, observation, deterministic=False):
        return np.array(CAUTIOUS[observation] if deterministic else 1), None


@pytest.mark.parametrize("agent", [Q, CAUTIOUS.__getitem__, lambda state: Q[state], Predicts()])
def test_python_objects_are_agents_too(lake, agent):
    assert explain(lake, agent=agent).agent.value == pytest.approx(0.5420, abs=1e-4)


def test_a_table_of_zeros_has_learned_nothing(tmp_path):
    dry = world_of(gymnasium.make("FrozenLake-v1", is_slippery=False))
    np.save(tmp_path / "zeros.npy", np.zeros((16, 4)))

    answer = explain(dry, "down", agent=load_agent(dry, tmp_path / "zeros.npy"))

    assert answer.verdict == "agent_suboptimal"
    for finding in (
        "learned nothing",
        "go left only because that comes first",
        "0.951",
    ):
        assert finding in answer.text


def test_sampling_is_told_apart_from_the_likeliest_actions(lake):
    text = explain(lake, "down", agent=Q / Q.sum(axis=1, keepdims=True)).text

    assert "which get 0.542. If it samples them instead, it gets 0.0" in text
    assert "go down here 17% of the time" in text


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("small.csv", rows(Q[:5]), r"small\.csv: .*\(5, 4\).*\(16, 4\)"),
        ("ragged.csv", rows(Q[:3]) + "\n1,2\n" + rows(Q[4:]), "Line 4 has 2 cells"),
        ("word.csv", rows(Q[:3]) + "\n1,x,2,3\n" + rows(Q[4:]), "Line 4: 'x'"),
        (
            "short.csv",
            "state,left,down,right\n" + rows(Q[:, :3], numbered=True),
            "no column for up",
        ),
        ("foreign.csv", "oben,rechts,unten,links\n" + rows(Q), "no column for left, down"),
        ("beyond.csv", "state,action\n0,left\n16,left", "Line 3: '16' is none of"),
        ("empty.csv", "", "no rows"),
        ("broken.json", "[1,", r"broken\.json: .*line 1"),
        ("agent.pkl", "", "ends in one of"),
        ("agent.pt", "", "def act"),
    ],
)
def test_a_bad_file_is_named_with_the_cause(lake, tmp_path, name, content, message):
    (tmp_path / name).write_text(content)

    with pytest.raises(InputError, match=message):
        load_agent(lake, tmp_path / name)


class Touches:
    """Unpickling this makes a folder."""

    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return os.mkdir, (str(self.path),)


def test_a_pickled_array_is_not_loaded(lake, tmp_path):
    np.save(tmp_path / "q.npy", np.array([Touches(tmp_path / "ran")]))

    with pytest.raises(InputError, match="pickles are not loaded"):
        load_agent(lake, tmp_path / "q.npy")
    assert not (tmp_path / "ran").exists()


def same_choices(agent, predict, states):
    ratings = agent.rate(states)
    return [int(np.argmax(row)) for row in ratings] == [int(predict(each)) for each in states]


@needs_deep
@pytest.mark.parametrize("algorithm", ["DQN", "PPO", "A2C"])
@pytest.mark.parametrize("trust", [False, True])
def test_a_checkpoint_chooses_as_stable_baselines_does(tmp_path, algorithm, trust):
    import stable_baselines3

    env = gymnasium.make("Taxi-v4")
    model = getattr(stable_baselines3, algorithm)("MlpPolicy", env, seed=1)
    model.save(tmp_path / "agent.zip")
    world = world_of(env)

    agent = load_agent(world, tmp_path / "agent.zip", trust=trust)

    assert same_choices(agent, lambda s: model.predict(s, deterministic=True)[0], range(99))


@needs_deep
def test_wrappers_and_statistics_are_applied(tmp_path):
    from stable_baselines3 import A2C
    from stable_baselines3.common.vec_env import DummyVecEnv, VecNormalize

    def wrapped():
        return FlattenObservation(gymnasium.make("FrozenLake-v1"))

    normalised = VecNormalize(DummyVecEnv([wrapped]))
    model = A2C("MlpPolicy", normalised, seed=0).learn(200)
    model.save(tmp_path / "agent.zip")
    normalised.save(tmp_path / "stats.pkl")
    world, files = world_of(wrapped()), (tmp_path / "agent.zip", tmp_path / "stats.pkl")

    agent = load_agent(world, files[0], normalize=files[1])

    def predict(state):
        return model.predict(normalised.normalize_obs(np.eye(16)[state]), deterministic=True)[0]

    assert same_choices(agent, predict, range(16))


@needs_deep
def test_a_checkpoints_pickles_do_not_run_and_a_wrong_shape_names_both(lake, tmp_path):
    from stable_baselines3 import DQN

    DQN("MlpPolicy", gymnasium.make("FrozenLake-v1")).save(tmp_path / "clean.zip")
    with zipfile.ZipFile(tmp_path / "clean.zip") as clean:
        data, weights = json.loads(clean.read("data")), clean.read("policy.pth")
    data["policy_class"][":serialized:"] = b64encode(
        pickle.dumps(Touches(tmp_path / "ran"))
    ).decode()
    with zipfile.ZipFile(tmp_path / "agent.zip", "w") as changed:
        changed.writestr("data", json.dumps(data))
        changed.writestr("policy.pth", weights)

    load_agent(lake, tmp_path / "agent.zip")
    assert not (tmp_path / "ran").exists()
    with pytest.raises(InputError, match=r"Discrete\(16\).*\(4\).*Discrete\(500\).*\(6\)"):
        load_agent(world_of(gymnasium.make("Taxi-v4")), tmp_path / "agent.zip")
