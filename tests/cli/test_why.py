import json
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from howcome.cli.app import app


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)))


def result_of(*arguments):
    result = run(*arguments, "--json")
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def test_the_json_has_the_documented_fields():
    answer = result_of("why", "fuel-taxi", "--expect", "north")
    best = answer["explanations"][0]
    assert answer["verdict"] == "explained"
    assert (best["distance"], best["satisfaction"]) == (1, 1.0)
    assert best["transforms"][0]["kind"] == "precondition_relaxation"
    assert "fuel" in best["transforms"][0]["id"]
    assert "fuel" in best["transforms"][0]["text"]
    assert answer["agent"]["actions"][:3] == ["east", "east", "refuel"]
    assert answer["expected"]["actions"] == ["north"]
    assert answer["expected"]["value"] == pytest.approx(64.54, abs=0.005)
    assert answer["search"]["strategy"] == "auto"
    assert answer["search"]["complete"]


def test_every_listed_world_shows_itself_and_a_question_that_has_an_explanation():
    for world in result_of("worlds"):
        tour = result_of("why", world["name"])
        assert (tour["verdict"], tour["expected"]) == (None, None)
        assert tour["question"] in run("why", world["name"]).stdout
        asked = result_of("why", world["name"], "--expect", tour["question"])
        assert asked["verdict"] == "explained"


def test_the_verdict_comes_first_and_alternatives_last():
    lines = run("why", "fuel-taxi", "--expect", "north").stdout.splitlines()
    assert lines[0] == "Explained"
    assert "- As if it could drop off the passenger anywhere." in lines


def test_settings_are_read_as_json_or_else_as_text():
    dry = ("--set", "is_slippery=false", "--set", "map_name=8x8")
    assert result_of("why", "frozen-lake", *dry)["agent"]["value"] == pytest.approx(0.99**13)


def test_state_and_discount_move_the_question():
    near = ("--state", "row=3,column=4,passenger=aboard", "--discount", "0.5")
    agent = result_of("why", "fuel-taxi", *near)["agent"]
    assert agent["actions"] == ["south", "dropoff"]
    assert agent["value"] == pytest.approx(-1 + 0.5 * 100)


def test_a_listed_transform_can_be_planted_and_is_found():
    planted = result_of("transforms", "fuel-taxi")[0]["id"]
    answer = result_of("why", "fuel-taxi", "--unaware-of", planted, "--search", "base")
    assert answer["explanations"][0]["transforms"][0]["id"] == planted


def test_an_expectation_can_come_from_a_file(tmp_path):
    (tmp_path / "plan.txt").write_text("east\neast\nrefuel\n; cost = 2\n")
    answer = result_of("why", "fuel-taxi", "--expect-file", tmp_path / "plan.txt")
    assert answer["verdict"] == "as_expected"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("why fuel-taxy", "Did you mean 'fuel-taxi'?"),
        ("transforms lake", "Did you mean 'frozen-lake'?"),
        ("why fuel-taxi --expect nrth", "Did you mean 'north'?"),
        ("why fuel-taxi --state fule=3", "Did you mean 'fuel'?"),
        ("why fuel-taxi --unaware-of feul", "Unknown transform 'feul'"),
        ("why fuel-taxi --agent optimum", "Did you mean 'optimal'?"),
        ("why fuel-taxi --search bass", "Did you mean 'base'?"),
        ("why frozen-lake --set slippery=false", "Did you mean 'is_slippery'?"),
        ("why frozen-lake --set reward_schedule=[1]", "Bad setting reward_schedule"),
        ("why frozen-lake --set is_slippery", "KEY=VALUE"),
        ("why fuel-taxi --discount 1.1", "at most 1"),
        ("why fuel-taxi --depth 0", "from 1 to"),
        ("why fuel-taxi --budget nan", "more than 0"),
        ("why fuel-taxi --expect-file absent.txt", "absent.txt: No such file"),
        ("why fuel-taxi --expect north --unaware-of fuel", "only one of"),
    ],
)
def test_bad_input_gets_one_message_and_exit_code_2(arguments, message):
    result = run(*arguments.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_a_pddl_domain_and_problem_are_a_world():
    folder = Path(__file__).parents[1] / "rl_explain" / "worlds" / "pddl"
    files = folder / "courier-domain.pddl", folder / "courier-problem.pddl"
    answer = result_of("why", *files, "--expect", "(load depot) (get-pass) (drive depot farm)")
    assert "road" in answer["explanations"][0]["transforms"][0]["id"]
    assert "precondition_relaxation:road" in [e["id"] for e in result_of("transforms", *files)]

    alone = run("why", files[0])
    assert alone.exit_code == 2
    assert "the domain and then the problem" in alone.stderr


def test_a_learner_is_the_same_agent_in_the_next_question(tmp_path, monkeypatch):
    monkeypatch.setenv("HOWCOME_CACHE", str(tmp_path))
    ask = ("why", "frozen-lake", "--agent", "q-learning", "--agent-set", "epsilon=0.2")
    first, again, other = result_of(*ask), result_of(*ask), result_of(*ask, "--seed", 1)
    assert [each["search"]["trainings"] for each in (first, again, other)] == [1, 0, 1]
    assert first["agent"] == again["agent"]


def test_workers_give_the_same_answer():
    question = ("why", "frozen-lake", "--expect", "down down right", "--agent", "sarsa")
    shared, alone = result_of(*question, "--workers", 2), result_of(*question)
    assert {**shared, "search": None} == {**alone, "search": None}
    assert run(*question, "--workers", 0).exit_code == 2


def test_a_cluster_without_its_extra_gets_one_line(monkeypatch):
    monkeypatch.setitem(sys.modules, "ray", None)
    result = run("why", "frozen-lake", "--expect", "down", "--agent", "sarsa", "--cluster", "auto")
    assert (result.exit_code, result.stdout) == (2, "")
    (line,) = result.stderr.splitlines()
    assert 'pip install ".[cluster]"' in line


def test_a_report_into_a_missing_folder_is_refused_before_the_search(tmp_path):
    result = run("why", "fuel-taxi", "--report", tmp_path / "gone" / "why.html")

    assert (result.exit_code, result.stdout) == (2, "")
    assert "no folder" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("frozen-lake --runs 3", "--runs is for a learner"),
        ("frozen-lake --samples 100", "--samples is for a Gymnasium environment"),
        ("frozen-lake --agent q.npy --normalize stats.pkl", "--normalize is for an agent in"),
        ("frozen-lake --agent q.npy --agent-set alpha=1", "--agent-set is for a learner"),
    ],
)
def test_an_option_that_would_do_nothing_is_refused(arguments, message):
    result = CliRunner().invoke(app, ["why", *arguments.split()])

    assert result.exit_code == 2
    assert message in result.output
