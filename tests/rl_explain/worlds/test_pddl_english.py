"""Actions of a domain that brings no words."""

import pytest

from howcome.rl_explain import load_pddl

DOMAIN = """(define (domain house)
  (:predicates (at ?x ?p) (inside ?x) (on ?x) (in ?p) (done))
  (:action {name} :parameters ({parameters}) :precondition (not (done))
    :effect (and (done) {effects})))"""
PROBLEM = """(define (problem p) (:domain house) (:objects b lamp hall down dir-up)
  (:init (at b down) (in hall)) (:goal (done)))"""


@pytest.mark.parametrize(
    ("action", "parameters", "effects", "phrase"),
    [
        ("load down b", "?p ?x", "(not (at ?x ?p)) (inside ?x)", "load b from down"),
        ("unload b hall", "?x ?p", "(at ?x ?p) (not (inside ?x))", "unload b at hall"),
        ("switch-on lamp", "?x", "(on ?x)", "switch on lamp"),
        ("pickup b", "?x", "(inside ?x)", "pick up b"),
        ("changetire b", "?x", "(inside ?x)", "change tire b"),
        ("go-to hall", "?to", "(in ?to)", "go to hall"),
        ("push-to-goal b dir-up", "?x ?d", "(inside ?x)", "push b up to goal"),
        ("swap b lamp hall", "?left ?right ?r", "", "swap with left b, right lamp and hall"),
    ],
)
def test_an_action_reads_as_english(tmp_path, action, parameters, effects, phrase):
    domain = DOMAIN.format(name=action.split()[0], parameters=parameters, effects=effects)
    (tmp_path / "domain.pddl").write_text(domain)
    (tmp_path / "problem.pddl").write_text(PROBLEM)

    world = load_pddl(tmp_path / "domain.pddl", tmp_path / "problem.pddl")

    assert world.model.named[f"({action})"].phrase == phrase
