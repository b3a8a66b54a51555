"""The steps of an agent's run that a question may be about."""

from collections.abc import Collection, Sequence

from howcome.service.catalogue.agents import Agent
from howcome.service.phrases import say
from howcome.service.skills.why.reading.english import normalised, stems
from howcome.service.skills.why.reading.matcher import find, take, without
from howcome.service.skills.why.reading.results import Unclear
from howcome.service.skills.why.reading.syntax import Moment
from howcome.service.skills.why.reading.vocabulary import Vocabulary
from howcome.service.state.inquiry import Detail


def steps_at(agent: Agent, vocabulary: Vocabulary, *moments: Moment) -> list[int]:
    """List the steps, from 1, that fit all these moments. An unknown word fits none."""
    first, *others = (_steps_at(agent, vocabulary, moment) for moment in moments)
    return [step for step in first if all(step in steps for steps in others)]


def no_such_step(agent: Agent) -> Unclear:
    """Ask for a step that the run has."""
    note = say("no_such_step", agent=agent.world.agent_noun, steps=len(agent.actions))
    return Unclear(Detail.STEP, note, start=agent.start)


def steps_taking(agent: Agent, names: Collection[str]) -> list[int]:
    """List the steps at which the agent takes one of these actions."""
    return [step for step, action in enumerate(agent.actions, 1) if action in names]


def first_of_each_run(steps: Sequence[int]) -> list[int]:
    """Keep the first of any steps in a row."""
    return [step for step in steps if step - 1 not in steps]


def _steps_at(agent: Agent, vocabulary: Vocabulary, moment: Moment) -> list[int]:
    is_after = moment.relation == "after"
    if moment.step is not None:
        return [moment.step + (len(agent.actions) + 1 if moment.step < 0 else 0) + is_after]
    ordinals, words = take("ordinal", moment.words)
    if agent.tour.agent.episode:
        steps = [step + is_after for step in _by_event(agent, vocabulary, words)]
    else:
        steps = _by_feature(agent, words) or _by_landmark(agent, vocabulary, moment, words)
    if ordinals:
        return steps[int(ordinals[0].numbers[0]) - 1 :][:1]
    return [] if find("negation", words) else steps[-1:] if "last" in words.split() else steps


def _by_event(agent: Agent, vocabulary: Vocabulary, words: str) -> list[int]:
    """What a simulated episode records: what was achieved, how it ended, and each action."""
    episode, said = agent.tour.agent.episode, stems(without(words, "arrival"))
    events = {**episode.events, episode.ending or "": episode.steps} if episode else {}
    if steps := [step for event, step in events.items() if said and said <= stems(event)]:
        return steps
    mentions = vocabulary.actions(words)
    if len(mentions) != 1 or vocabulary.unknown(without(words, "arrival")):
        return []
    return first_of_each_run(steps_taking(agent, mentions[0].names))


def _by_landmark(agent: Agent, vocabulary: Vocabulary, moment: Moment, words: str) -> list[int]:
    """ "After the apple" is after picking it, and "at the apple" is before."""
    is_after, is_at = moment.relation == "after", moment.relation not in ("after", "before")
    # "When the apple is north" tells no deed of the agent's.
    is_of_another = not is_after and words.startswith("the ") and find("auxiliary", words)
    if is_of_another or vocabulary.unknown(without(words, "arrival", "cell")):
        return []
    cells, mentions = vocabulary.cells(words, agent.world.model.start), vocabulary.actions(words)
    if cells and (is_at or not mentions):
        boards = enumerate((agent.world.board(step.state) for step in agent.run), 1)
        there = (step for step, board in boards if board and cells & {*board.movers.values()})
        return [step + is_after for step in there]
    if not mentions:
        return []
    taking = steps_taking(agent, mentions[-1].names)
    if len(mentions) > 1 and mentions[-1] == mentions[-2]:  # "after going east twice"
        taking = taking[mentions.count(mentions[-1]) - 1 :] or taking
    # To be "at Elm" is to have driven there, but "when it picks" is the step that picks.
    is_doing = any(word in ("it", "they") or word.endswith("ing") for word in words.split())
    is_done = is_after or (is_at and (not is_doing or bool(find("arrival", words))))
    return [step + is_done for step in taking]


def _by_feature(agent: Agent, words: str) -> list[int]:
    """For "with fuel 3", "when fuel is 3" and "with 3 units of fuel left"."""
    values, rest = take("whole", words.removesuffix(" left"))
    for feature in agent.world.model.features if len(values) == 1 else ():
        if without(rest, "quantity", "frame") == without(normalised(feature.name), "frame"):
            states = enumerate((taken.state for taken in agent.run), 1)
            return [step for step, state in states if str(feature.read(state)) == values[0].text]
    return []
