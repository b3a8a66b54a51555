"""The steps of an agent's run that a question may be about."""

import re
from collections.abc import Collection, Sequence
from itertools import groupby

from howcome.rl_explain.model.board import Cell
from howcome.service.catalogue.agents import Agent
from howcome.service.skills.why.reading.english import normalised
from howcome.service.skills.why.reading.syntax import LAST, Moment, Relation, ordinal_in
from howcome.service.skills.why.reading.vocabulary import Vocabulary


def steps_at(agent: Agent, vocabulary: Vocabulary, moment: Moment) -> list[int]:
    """Counted from 1, the likeliest first. Empty if the run has no such moment."""
    later = moment.relation is Relation.AFTER
    if moment.step is not None:
        return [moment.step + (len(agent.actions) + 1 if moment.step < 0 else 0) + later]
    steps = _by_feature(agent, moment.words) or _by_landmark(agent, vocabulary, moment)
    nth = ordinal_in(moment.words)
    if nth is None or not steps:
        return steps
    return steps[-1:] if nth == LAST else steps[nth - 1 : nth]


def steps_taking(agent: Agent, names: Collection[str]) -> list[int]:
    return [step for step, action in enumerate(agent.actions, 1) if action in names]


def first_of_each_run(steps: Sequence[int]) -> list[int]:
    """Of steps in a row, the first."""
    runs = groupby(enumerate(steps), key=lambda placed: placed[1] - placed[0])
    return [next(run)[1] for _, run in runs]


def with_feature(agent: Agent, sentence: str) -> tuple[str, Moment | None]:
    """A sentence without "on day 2", in a world with a feature `day`; and that moment."""
    for feature in agent.world.model.features:
        if feature not in agent.world.place and feature.name != "step":
            name = re.escape(normalised(feature.name))
            stated = rf"\b(?:on|at|in|with) (?:{name} \d+|\d+ (?:units of )?{name})\b(?: left)?"
            if found := re.search(stated, sentence):
                return sentence.replace(found[0], ""), Moment(words=found[0])
    return sentence, None


def _by_landmark(agent: Agent, vocabulary: Vocabulary, moment: Moment) -> list[int]:
    """ "After the apple" is after picking it, and "at the apple" is before."""
    cells = vocabulary.cells(moment.words, agent.world.model.start)
    in_cells = _steps_from(agent, cells)
    mentions = vocabulary.actions(moment.words)
    if cells and (moment.relation is Relation.AT or not mentions):
        return [step + (moment.relation is Relation.AFTER) for step in in_cells]
    if not mentions:
        return []
    taking = steps_taking(agent, mentions[-1].names)
    if len(mentions) > 1 and mentions[-1] == mentions[-2]:  # "after going east twice"
        taking = taking[mentions.count(mentions[-1]) - 1 :] or taking
    # To be "at Elm" is to have driven there, but "when it picks" is the step that picks.
    is_done = moment.relation is Relation.AFTER or (
        moment.relation is Relation.AT and not re.search(r"\b(?:it|they)\b|ing\b", moment.words)
    )
    return [step + is_done for step in taking]


def _steps_from(agent: Agent, cells: Collection[Cell]) -> list[int]:
    boards = (agent.world.board(step.state) for step in agent.run) if cells else ()
    return [
        step
        for step, board in enumerate(boards, 1)
        if board and any(cell in cells for cell in board.movers.values())
    ]


def _by_feature(agent: Agent, words: str) -> list[int]:
    """For "with fuel 3" and "when fuel is 3"."""
    value = re.search(r"(?<!\S)\d+(?!\S)", words)
    for feature in agent.world.model.features if value else ():
        if value and re.search(rf"\b{re.escape(normalised(feature.name))}\b", words):
            run = enumerate(agent.run, 1)
            return [step for step, taken in run if str(feature.read(taken.state)) == value[0]]
    return []
