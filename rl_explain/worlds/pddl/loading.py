"""From files to a world."""

import math
import time
from pathlib import Path

from howcome.rl_explain.model import State
from howcome.rl_explain.model.board import Board
from howcome.rl_explain.model.diagram import Diagram
from howcome.rl_explain.model.world import World
from howcome.rl_explain.phrases import number, paragraph, say
from howcome.rl_explain.worlds.pddl import english
from howcome.rl_explain.worlds.pddl.checks import check
from howcome.rl_explain.worlds.pddl.compilation import compile_model
from howcome.rl_explain.worlds.pddl.formulas import Formulas
from howcome.rl_explain.worlds.pddl.glossary import Glossary, Words
from howcome.rl_explain.worlds.pddl.goal_bonus import goal_bonus, with_bonus
from howcome.rl_explain.worlds.pddl.reading import read_domain, read_problem
from howcome.rl_explain.worlds.pddl.task import Task
from howcome.rl_explain.worlds.pddl.vocabulary import Vocabulary

_BUDGET = 30.0


def load_pddl(domain: str | Path, problem: str | Path, *, budget: float | None = None) -> World:
    """The world of a PDDL or PPDDL problem, worded from the names in its domain.

    Raises:
        InputError: With file and line for a mistake; or if loading takes more than `budget`
            seconds, by default 30.
    """
    task = _read(Path(domain), Path(problem), time.monotonic() + (budget or _BUDGET))
    words = Vocabulary(task)
    model = compile_model(Formulas(task, words), words)
    bonus = goal_bonus(model, task.deadline) if task.has_costs else 0
    model = with_bonus(model, bonus) if bonus else model

    def picture(state: State) -> str:
        return " ".join(each.name for each in model.features if each.read(state))

    names = {"domain": english.spaced(task.domain.name), "problem": task.problem.name}
    costs = say("pddl.costs" if task.has_costs else "pddl.unit_costs")
    if bonus:
        costs = paragraph(costs, say("pddl.bonus", amount=number(bonus)))
    return World(
        name=str(task.problem.name),
        model=model,
        title=say("pddl.title", **names),
        description=say("pddl.description", costs=costs, **names),
        picture=picture,
    )


def load_worded(folder: Path) -> World:
    """A world from a folder with domain.pddl, problem.pddl and words.yaml."""
    task = _read(folder / "domain.pddl", folder / "problem.pddl", math.inf)
    words = Words.read(folder / "words.yaml")
    glossary = Glossary(task, words)
    formulas = Formulas(task, glossary)
    model = compile_model(formulas, glossary)

    def picture(state: State) -> Board | Diagram:
        return words.picture.draw(task.members["object"], lambda atom: formulas.holds(atom, state))

    return World(
        name=folder.name,
        model=model,
        title=words.title,
        agent_noun=words.agent,
        description=words.description,
        aliases=words.aliases,
        action_words={name: glossary.synonyms(tuple(name[1:-1].split())) for name in model.named},
        question=words.question,
        place=tuple(map(formulas.feature, glossary.places)),
        picture=picture,
    )


def _read(domain: Path, problem: Path, deadline: float) -> Task:
    tree, markers = read_domain(domain)
    task = Task(tree, read_problem(problem), markers, deadline)
    check(task)
    return task
