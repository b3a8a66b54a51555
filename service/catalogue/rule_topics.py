"""A world's rules as a topic that the explainer can teach."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from howcome.explainer import Block, Fact, Picture, Question, Topic
from howcome.phrases.english import capitalised
from howcome.rl_explain.model import State
from howcome.rl_explain.observer.paths import in_state
from howcome.rl_explain.observer.rulebook import Puzzle, Rulebook
from howcome.rl_explain.render.pictures.trace import Trace
from howcome.rl_explain.transforms.transform import Standing
from howcome.service.catalogue.agents import Agent
from howcome.service.catalogue.pictures import Pictures
from howcome.service.catalogue.rule_levels import rules_topic
from howcome.service.phrases import say

TASK = "task"


def rule_topic(agent: Agent, subjects: Sequence[str], pictures: Pictures) -> Topic:
    """These rules and what they rest on; with none named, all the rules of the agent's world."""
    author = _Author(agent.rulebook, pictures)
    return _some_rules(agent, subjects, author) if subjects else _all_rules(agent, author)


def rule_texts(agent: Agent, pictures: Pictures) -> dict[str, str]:
    """The words of each fact that such a topic may have, without working out any example."""
    author = _Author(agent.rulebook, pictures)
    rules = {subject: author.text(subject) for subject in agent.rulebook.by_subject}
    return {TASK: author.task().text, **rules}


def _some_rules(agent: Agent, subjects: Sequence[str], author: "_Author") -> Topic:
    """The person has just failed to follow the bare rule, so it comes with its example."""
    basis = [each for name in subjects for each in agent.rulebook.rests_on(name)]
    rules = [
        replace(fact, text=" ".join([fact.text, *fact.examples]), examples=())
        for fact in author.facts(subjects)
    ]
    facts = (author.task(), *author.facts(sorted(set(basis) - set(subjects))), *rules)
    return Topic(
        id=rules_topic(agent.name),
        title=say("title_one_rule" if len(subjects) == 1 else "title_some_rules"),
        blocks=(Block("rules", say("block_rules"), facts),),
        exercises=author.questions(subjects),
    )


def _all_rules(agent: Agent, author: "_Author") -> Topic:
    transforms = agent.rulebook.by_subject
    numbers = [name for name, each in transforms.items() if each.standing is Standing.NUMBER]
    rules = [name for name in transforms if name not in numbers]
    blocks = (
        Block(TASK, say("block_task"), (author.task(),)),
        Block("rules", say("block_rules"), author.facts(rules), after=(TASK,)),
        Block("numbers", say("block_numbers"), author.facts(numbers), after=(TASK,)),
    )
    questions = author.questions(rules)
    return Topic(
        id=rules_topic(agent.name),
        title=agent.title,
        blocks=tuple(block for block in blocks if block.facts),
        questions=questions[1:],
        exercises=questions[:1],
    )


class _Author:
    def __init__(self, book: Rulebook, pictures: Pictures) -> None:
        self._book = book
        self._world = book.world
        self._pictures = pictures

    def task(self) -> Fact:
        described = self._world.description or say("task", agent=self._world.agent_noun)
        first, *rest = re.split(r"(?<=\.) ", described)
        picture = self._picture(self._world.model.start)
        return Fact(TASK, first, essential=True, details=tuple(rest), picture=picture)

    def facts(self, subjects: Iterable[str]) -> tuple[Fact, ...]:
        return tuple(map(self._fact, subjects))

    def questions(self, subjects: Iterable[str]) -> tuple[Question, ...]:
        puzzles: dict[str, Puzzle] = {}
        for subject in subjects:
            if puzzle := self._book.puzzle(subject, [each.state for each in puzzles.values()]):
                puzzles[subject] = puzzle
        return tuple(self._question(subject, puzzle) for subject, puzzle in puzzles.items())

    def _question(self, subject: str, puzzle: Puzzle) -> Question:
        where = self._in_words(puzzle.state) or say("in_the_picture")
        return Question(
            id=subject,
            fact=subject,
            prompt=capitalised(say("puzzle", where=where, agent=self._world.agent_noun)),
            answer=capitalised(puzzle.best.phrase),
            also_right=self._world.action_words.get(puzzle.best.name, ()),
            also_wrong=self._world.action_words.get(puzzle.tempting.name, ()),
            distractors=tuple(
                capitalised(each.phrase) for each in (puzzle.tempting, *puzzle.worse)
            ),
            reason=self.text(subject),
            picture=self._picture(puzzle.state),
        )

    def _fact(self, subject: str) -> Fact:
        transform = self._book.by_subject[subject]
        fact = Fact(
            id=subject,
            text=self.text(subject),
            complexity=1 if transform.standing is Standing.NUMBER else 2,
            essential=transform.standing is Standing.RULE,
            requires=(TASK, *self._book.rests_on(subject)),
            rewordings=(
                say("rule_reworded", belief=transform.rule.without, fact=transform.rule.fact),
            ),
        )
        example = self._book.example(subject)
        if example is None:
            return fact
        where = self._in_words(example.state)
        text = say("rule_example", where=where or say("in_the_picture"), what=example.text)
        picture = None if where else self._picture(example.state)
        return replace(fact, examples=(capitalised(text),), picture=picture)

    def text(self, subject: str) -> str:
        fact = self._book.by_subject[subject].rule.fact
        named = (
            self._world.agent_noun + fact.removeprefix("it") if fact.startswith("it ") else fact
        )
        return f"{capitalised(named)}."

    def _in_words(self, state: State) -> str:
        """Nothing, if a picture says it better."""
        model, place = self._world.model, self._world.place
        others = (each for each in model.features if each not in place)
        changes = sum(each.read(state) != each.read(model.start) for each in others)
        return in_state(self._world, state) if place and changes <= 1 else ""

    def _picture(self, state: State) -> Picture:
        image = self._pictures.promise(self._world, [Trace("", (), (state,))])
        return Picture(Path(image.path), image.drawing)
