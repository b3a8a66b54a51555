"""`howcome why` on a user's own files, `howcome agent`, and the examples."""

import json
import runpy
from pathlib import Path

import numpy as np
import pytest
from typer.testing import CliRunner

from extras import needs
from howcome.cli.app import app
from howcome.service.catalogue.agents import Agents

EXAMPLES = Path(__file__).parents[2] / "examples"
MAZE = [f"{EXAMPLES}/maze.py:Maze", "--describe", f"{EXAMPLES}/maze.yaml"]


@pytest.fixture
def howcome(settings):
    runner = CliRunner(env={"HOWCOME_HOME": str(settings.home)})
    return lambda *arguments: runner.invoke(app, list(map(str, arguments)))


def test_a_home_made_environment_is_explained_by_its_wall(howcome, tmp_path):
    result = howcome(
        "why", *MAZE, "--expect", "right*3", "--json", "--report", tmp_path / "r.html"
    )

    assert "wall east of row 0, column 1" in json.loads(result.stdout)["text"]
    assert "wall east of row 0, column 1" in (tmp_path / "r.html").read_text()


def test_the_miswired_example_is_found_out(howcome):
    example = f"{EXAMPLES}/miswired.py"
    result = howcome("why", f"{example}:cart_pole", "--agent", f"{example}:balance", "--json")

    first = json.loads(result.stdout)["diagnoses"][0]
    assert (first["kind"], first["evidence"]["inputs"]) == ("observation_mismatch", [2, 3])


def test_a_factory_may_give_a_world(howcome):
    result = howcome("why", f"{EXAMPLES}/own_world.py:corridor", "--expect", "forward*3")

    assert "the last door needs the key" in " ".join(result.stdout.split())


@pytest.mark.parametrize(
    ("script", "said"), [("own_world.py", "Nothing is wrong"), ("q_table.py", "learned nothing")]
)
def test_an_example_runs(capsys, script, said):
    runpy.run_path(str(EXAMPLES / script), run_name="__main__")

    assert said in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["Taxi-v3"], "Taxi-v4"),
        (["no_such_module:make"], "No module named 'no_such_module'"),
        ([f"{EXAMPLES}/maze.py:Mace"], "Did you mean 'Maze'"),
        (["FrozenLake-v1", "--set", "slipery=false"], "slipery"),
        (["FrozenLake-v1", "--agent", "missing.npy"], "missing.npy: No such file"),
        (["MountainCar-v0", "--state", "position=9"], "from -1.2 to 0.6"),
    ],
)
def test_bad_input_gets_one_message(howcome, arguments, message):
    result = howcome("why", *arguments)

    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_a_registered_agent_keeps_its_own_copy_and_survives_a_failed_add(
    howcome, settings, tmp_path
):
    table, agents = tmp_path / "q.npy", Agents(settings)
    np.save(table, np.full(16, 2))
    assert howcome("agent", "add", "Skater", "FrozenLake-v1", "--agent", table).exit_code == 0
    np.save(table, np.zeros(3))

    again = "agent", "add", "skater", "FrozenLake-v1", "--agent", table, "--replace"
    assert howcome(*again).exit_code == 2
    assert agents["skater"].actions[0] == "right"
    assert [each["name"] for each in json.loads(howcome("agent", "list", "--json").stdout)] == [
        "skater"
    ]

    assert howcome("agent", "remove", "skater").exit_code == 0
    assert "skater" not in agents
    assert list((settings.home / "agents").iterdir()) == []


@pytest.mark.parametrize("name", ["../up", "snake"])
def test_a_name_that_cannot_be_used_is_refused(howcome, name):
    assert howcome("agent", "add", name, "FrozenLake-v1").exit_code == 2


def test_another_agent_takes_a_name_only_with_replace(howcome, settings, tmp_path):
    table = tmp_path / "q.npy"
    add = "agent", "add", "skater", "FrozenLake-v1", "--agent", table
    np.save(table, np.full(16, 2))
    assert [howcome(*add).exit_code for _ in range(2)] == [0, 0]
    np.save(table, np.full(16, 1))

    refused = howcome(*add)

    assert (refused.exit_code, "--replace" in refused.stderr) == (2, True)
    assert Agents(settings)["skater"].actions[0] == "right"
    assert howcome(*add, "--replace").exit_code == 0
    assert Agents(settings)["skater"].actions[0] == "down"


def test_a_report_replaces_only_an_earlier_report_unless_forced(howcome, tmp_path):
    page = tmp_path / "notes.html"
    page.write_text("my notes")
    why = "why", *MAZE, "--report", page

    assert (howcome(*why).exit_code, page.read_text()) == (2, "my notes")
    assert [howcome(*why, "--force").exit_code, howcome(*why).exit_code] == [0, 0]
    assert "<h1>" in page.read_text()


SHOP = [f"{EXAMPLES}/inventory.py:Inventory", "--agent", f"{EXAMPLES}/inventory.py:reorder"]


def test_versus_set_builds_the_environment_again(howcome):
    result = howcome("why", *SHOP, "--versus-set", "holding_cost=0.2", "--episodes", 4, "--json")

    answer = json.loads(result.stdout)
    own, other = (answer["measured"][side]["terms"] for side in ("agent", "expected"))
    assert other["holding"] == pytest.approx(2 * own["holding"])
    assert "does better than the same agent with holding_cost=0.2" in answer["text"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([*SHOP, "--agent", "optimal"], "use --versus"),
        ([*SHOP, "--sample"], "distribution over its actions"),
        ([*SHOP, "--versus", SHOP[2], "--expect", "5"], "either an expectation or"),
        ([*SHOP, "--weights", "w.pt"], "network's class"),
        ([*SHOP, "--player", "a"], "PettingZoo"),
        (["fuel-taxi", "--versus", "sarsa"], "for Gymnasium environments"),
    ],
)
def test_an_option_that_cannot_be_honoured_is_refused(howcome, arguments, message):
    result = howcome("why", *arguments)

    assert (result.exit_code, message in " ".join(result.stderr.split())) == (2, True)


COIN = """
import gymnasium, numpy

class Coin(gymnasium.Env):
    observation_space, action_space = gymnasium.spaces.Box(0, 1), gymnasium.spaces.Discrete(2)

    def reset(self, *, seed=None, options=None):
        self.steps = 0
        return numpy.float32([0]), {}

    def step(self, action):
        self.steps += 1
        return numpy.float32([0]), float(action), False, self.steps == 50, {}

def lean(seen):
    return [0.6, 0.4]

def rock(seen):
    return 0

def paper(seen):
    return 1
"""


def test_a_registered_agent_may_draw_its_actions(howcome, settings, tmp_path):
    (code := tmp_path / "coin.py").write_text(COIN)

    flags = "--agent", f"{code}:lean", "--sample", "--episodes", 5
    howcome("agent", "add", "coin", f"{code}:Coin", *flags)

    assert Agents(settings)["coin"].tour.measured.agent.return_ == pytest.approx(20, abs=6)


@needs("torch")
def test_a_registered_agent_keeps_a_copy_of_its_weights(howcome, settings, tmp_path):
    import torch

    network = """
import torch

class Network(torch.nn.Linear):
    def __init__(self):
        super().__init__(1, 2)
"""
    (code := tmp_path / "weighted_coin.py").write_text(COIN + network)
    weights = tmp_path / "q.pt"
    torch.save({"weight": torch.zeros(2, 1), "bias": torch.tensor([0.0, 1])}, weights)

    flags = "--agent", f"{code}:Network", "--weights", weights, "--episodes", 2
    howcome("agent", "add", "coin", f"{code}:Coin", *flags)
    weights.unlink()

    assert Agents(settings)["coin"].tour.measured.agent.return_ == 50


@needs("pettingzoo")
def test_a_player_of_a_game_can_be_registered(howcome, settings, tmp_path):
    (code := tmp_path / "hands.py").write_text(COIN)

    game = "pettingzoo.classic.rps_v2:env", "--set", "max_cycles=5", "--episodes", 2
    flags = "--player", "player_1", "--agent", f"{code}:paper", "--other", f"{code}:rock"
    howcome("agent", "add", "hand", *game, *flags)

    assert Agents(settings)["hand"].tour.measured.agent.return_ == 5
