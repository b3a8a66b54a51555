"""The PDDL loader, against values worked out by hand and against plado's own semantics."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from plado.parser import parse_and_normalize
from plado.semantics.applicable_actions_generator import ApplicableActionsGenerator
from plado.semantics.goal_checker import GoalChecker
from plado.semantics.successor_generator import SuccessorGenerator
from plado.semantics.task import Task

from drivers.public_data import PUBLIC_DATA
from howcome.rl_explain import (
    InputError,
    configure_world,
    explain,
    list_transforms,
    load_pddl,
    read_expectation,
)
from howcome.rl_explain.model.dynamics import step
from howcome.rl_explain.model.graph import explore

HERE = Path(__file__).parent
PUBLIC = PUBLIC_DATA / "pddl"
DOMAIN = (HERE / "pddl" / "courier-domain.pddl").read_text()
PROBLEM = (HERE / "pddl" / "courier-problem.pddl").read_text()
needs_public_files = pytest.mark.skipif(not PUBLIC.exists(), reason="no public PDDL files")

GAMBLE = """
(define (domain gamble) (:requirements :probabilistic-effects :rewards)
  (:predicates (rich) (wet) (cold))
  (:action bet :effect (and (decrease reward 2) (probabilistic 2/5 (rich))))
  (:action swim :effect (and (decrease (reward) 1)
     (probabilistic 0.5 (wet)) (probabilistic 0.2 (and (cold) (probabilistic 0.5 (rich)))))))
"""
GAMBLER = "(define (problem p) (:domain gamble) (:init) (:goal (rich)) (:goal-reward 10))"


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pddl")

    def from_text(domain=DOMAIN, problem=PROBLEM, **options):
        (folder / "domain.pddl").write_text(domain)
        (folder / "problem.pddl").write_text(problem)
        return load_pddl(folder / "domain.pddl", folder / "problem.pddl", **options)

    return from_text


def first_belief(answer):
    return answer.explanations[0].transforms[0]


def plado_counts(domain, problem):
    """The reachable states short of the goal, and the actions that apply in them."""
    task = Task(*parse_and_normalize(str(domain), str(problem)))
    applicable, successors = ApplicableActionsGenerator(task), SuccessorGenerator(task)
    is_goal = GoalChecker(task)
    seen, pending, choices = set(), [task.initial_state], 0
    while pending:
        state = pending.pop()
        key = tuple(map(frozenset, state.atoms))
        if key not in seen and not is_goal(state):
            seen.add(key)
            actions = list(applicable(state))
            choices += max(len(actions), 1)
            pending += [after for action in actions for after, _ in successors(state, action)]
    return len(seen), choices


def test_a_competition_style_problem_is_solved_at_its_action_costs(load):
    agent = explain(load()).agent
    assert agent.actions[:4] == (
        "(load depot)",
        "(get-pass)",
        "(drive depot mill)",
        "(drive mill farm)",
    )
    costs = [1, 3, 4, 5, 1, 1]
    assert agent.value == pytest.approx(-sum(cost * 0.99**n for n, cost in enumerate(costs)))


def test_a_road_that_is_not_there_is_named(load):
    answer = explain(load(), "(load depot) (get-pass) (drive depot farm)")
    assert first_belief(answer).subject == "road"
    assert "drive from depot to farm only when “road” holds for depot and farm" in answer.text


def test_a_compound_precondition_is_one_belief(load):
    answer = explain(load(), "(load depot) (drive depot mill) (drive mill farm)")
    assert first_belief(answer).id == "precondition_relaxation:drive-gated-has-pass"


def test_generated_wording_has_no_identifiers(load):
    for world in (load(), load(GAMBLE, GAMBLER)):
        for belief in list_transforms(world):
            assert not re.search(r"[(){}?_]", belief.text + belief.fact), belief


@pytest.mark.parametrize(
    "changes",
    [
        {"(INCREASE (TOTAL-COST) 3)": ""},
        {"DEPOT MILL) 4": "DEPOT MILL) 400", "MILL FARM) 5": "MILL FARM) 9000"},
    ],
)
def test_the_agent_reaches_the_goal_though_idling_would_be_cheaper(load, changes):
    domain, problem = DOMAIN, PROBLEM
    for old, new in changes.items():
        domain, problem = domain.replace(old, new), problem.replace(old, new)
    world = load(domain, problem)
    assert explain(world).agent.actions[-1].startswith("(unload")
    assert "The goal pays" in world.description


def test_independent_and_nested_chances_multiply(load):
    model = load(GAMBLE, GAMBLER).model
    transitions = step(model, model.start, model.named["(swim)"]).transitions
    assert sorted(each.probability for each in transitions) == pytest.approx(
        [0.05] * 4 + [0.4] * 2
    )


def test_ppddl_rewards_and_fractions_give_the_value_of_betting_until_it_pays(load):
    agent = explain(load(GAMBLE, GAMBLER)).agent
    assert agent.actions == ("(bet)",)
    assert agent.value == pytest.approx((-2 + 0.4 * 10) / (1 - 0.6 * 0.99))


def test_a_state_is_given_by_its_atoms(load):
    world = configure_world(load(), state="(has-pass),(van-at depot)=true")
    assert "(get-pass)" not in explain(world).agent.actions


@pytest.mark.parametrize(
    "printed",
    [
        "(load depot)\n(drive depot mill)\n; cost = 5 (general cost)\n",
        "load depot (1)\ndrive depot mill (4)\n",
        "0.000: (LOAD DEPOT)  [1.000]\n1.001: (DRIVE DEPOT MILL ) [D:4.0; C:4.0]\n",
        "STEP 0: load(depot)\nSTEP 1: drive(depot,mill)\n",
        "ff: parsing domain file\n\nff: found legal plan as follows\n\n"
        "step    0: LOAD DEPOT\n        1: DRIVE DEPOT MILL\n\ntime spent:    0.00 seconds\n",
    ],
)
def test_plans_are_read_as_planners_print_them(load, tmp_path, printed):
    (tmp_path / "plan").write_text(printed)
    plan = read_expectation(load(), tmp_path / "plan")
    assert plan.actions == ("(load depot)", "(drive depot mill)")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "(VAN-AT DEPOT)\n",
            "(VAN-ATT DEPOT)\n",
            "domain.pddl, line 20: Unknown predicate.*van-at",
        ),
        ("(AND (HAS-PASS)", "(AND (HAS-PASS DEPOT)", "domain.pddl, line 21: has-pass takes 0"),
        ("(VAN-AT ?TO)\n", "(VAN-AT ?T)\n", "domain.pddl, line 16: Unknown variable"),
        ("(?P - PLACE)", "(?P - PLAICE)", "domain.pddl, line 24: Unknown type.*'place'"),
        (":PARAMETERS (?FROM", ":PARAMS (?FROM", "domain.pddl, line 13: Cannot read ':params'"),
        ("(TOTAL-COST) 1))))", "(TOTAL-COST) 1)))", "domain.pddl, line 32: .*bracket is missing"),
        ("(TOTAL-COST) 3)))", "(TOTAL-COST) 3))))", "domain.pddl, line 21: The domain ends"),
        ("(TOTAL-COST) 3", "(LENGTH DEPOT DEPOT) 3", "domain.pddl, line 21: Numeric fluents"),
        ("(:ACTION LOAD", "(:DURATIVE-ACTION LOAD", "domain.pddl, line 23: .*durative actions"),
        ("(AND (HAS-PASS)", "(AND (PROBABILISTIC 1.2 (HAS-PASS))", "line 21: Probabilities"),
        ("(= (LENGTH MILL FARM) 5)", "", r"line 17: .* no cost for \(drive mill farm\)"),
        ("(GATED FARM)", "(GATED FRAM)", "problem.pddl, line 4: Unknown object.*'farm'"),
        ("(AT ?C FARM)", "(AT ?C DEPOT)", "problem.pddl, line 1: The goal holds at the start"),
        ("(PROBLEM TWO", "(DOMAIN TWO", "problem.pddl, line 1: Expected a problem file"),
    ],
)
def test_a_mistake_is_named_with_its_file_and_line(load, old, new, message):
    with pytest.raises(InputError, match=message):
        load(DOMAIN.replace(old, new), PROBLEM.replace(old, new))


WORDS = re.findall(r"[()]|[^\s()]+", re.sub(";.*", "", f"{DOMAIN} @ {PROBLEM}"))
PLACES = st.integers(0, len(WORDS) - 1).filter(lambda place: WORDS[place] != "@")


@settings(derandomize=True, deadline=None, max_examples=400)
@given(PLACES, st.sampled_from(["", "(", ")", "()", "-", "1e999", "1/0", *sorted(set(WORDS))]))
def test_any_one_wrong_word_gives_a_world_or_an_error_with_a_line(load, place, word):
    text = " ".join([*WORDS[:place], word.replace("@", ""), *WORDS[place + 1 :]])
    try:
        assert load(*text.split("@")).model.actions
    except InputError as error:
        assert re.search(r"\.pddl, line \d+: ", str(error))  # noqa: PT017


def test_too_many_ground_actions_are_refused_with_the_count(load):
    domain = (
        "(define (domain d) (:predicates (p)) (:action a :parameters (?a ?b ?c ?d) :effect (p)))"
    )
    objects = " ".join(f"o{n}" for n in range(100))
    problem = f"(define (problem p) (:domain d) (:objects {objects}) (:goal (p)))"
    with pytest.raises(InputError, match="50,000 ground actions: 50,001 were reached"):
        load(domain, problem)


def triples(count):
    """Any triple of objects may be marked, so each state has `count` cubed successors."""
    objects = " ".join(f"o{n}" for n in range(count))
    return (
        "(define (domain d) (:predicates (done ?a ?b ?c))"
        " (:action mark :parameters (?a ?b ?c) :effect (done ?a ?b ?c)))",
        f"(define (problem p) (:domain d) (:objects {objects})"
        " (:goal (and (done o0 o0 o0) (done o0 o0 o1))))",
    )


def test_a_model_of_many_actions_is_refused_by_the_clock_or_before_it_fills_the_memory(load):
    model = load(*triples(17)).model

    with pytest.raises(InputError, match="Time ran out while reading 4,913 actions"):
        explore(model, deadline=0)
    with pytest.raises(InputError, match=r"limit of 1 GB: 1\d\d,\d+ states .* 4,913 transitions"):
        explore(model)


@needs_public_files
@pytest.mark.parametrize(
    "name",
    [
        "blocks/problem1",
        "explodingblocks/problem1",
        "hanoi/problem1",
        "rearrangement/problem0",
        "sokoban/task02",
        "tireworld/problem3",
    ],
)
def test_a_public_problem_has_the_states_and_choices_that_plado_finds(name):
    problem = PUBLIC / f"{name}.pddl"
    domain = problem.with_name("domain.pddl")
    graph = explore(load_pddl(domain, problem).model)
    assert (len(graph), len(graph.action)) == plado_counts(domain, problem)


@needs_public_files
def test_flat_tyres_explain_the_long_road_in_the_public_tireworld():
    world = load_pddl(PUBLIC / "tireworld/domain.pddl", PUBLIC / "tireworld/problem3.pddl")
    answer = explain(world, "(move-car l-2-1 l-1-2) (move-car l-1-2 l-1-3)")
    assert first_belief(answer).id == "likely_outcome:no-not-flattire"
    assert not [each for each in list_transforms(world) if each.subject == "movecar"]


@needs_public_files
def test_the_public_snake_is_refused_with_the_count_reached():
    world = load_pddl(PUBLIC / "snake/domain.pddl", PUBLIC / "snake/p01.pddl")
    with pytest.raises(InputError, match=r"[\d,]+ states reached"):
        explain(world, budget=0.5)


def test_the_question_suggested_for_an_unseen_problem_has_an_answer(load):
    world = load()
    assert explain(world, explain(world).question).verdict == "explained"
