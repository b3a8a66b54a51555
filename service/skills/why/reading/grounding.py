"""From a question in words to a plan in the agent's world, or to the detail that is missing."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from howcome.explainer import Embed
from howcome.phrases.english import listed
from howcome.rl_explain import InputError
from howcome.rl_explain.observer import counterfactual, paths, routes
from howcome.rl_explain.observer.parsing import parse_plan, write_state
from howcome.rl_explain.render.rules import suggested_way
from howcome.service.catalogue.agents import Agent
from howcome.service.phrases import say
from howcome.service.skills.why.reading import moments
from howcome.service.skills.why.reading.english import normalised
from howcome.service.skills.why.reading.lexicon import Mention
from howcome.service.skills.why.reading.plans import Fork, plan_without, usual_plan
from howcome.service.skills.why.reading.syntax import (
    Moment,
    Relation,
    WhyQuestion,
    cell_in,
    lone_number,
    parse,
    without_start,
)
from howcome.service.skills.why.reading.vocabulary import Vocabulary, vocabulary_of
from howcome.service.state.inquiry import Detail, PartialQuery, Plan, Query

MAX_OPTIONS = 7


@dataclass(frozen=True)
class Understood:
    """`gloss` tells the person how they were read. `either` holds the plans that they offered."""

    query: Query
    gloss: str
    either: tuple[Plan, ...] = ()


@dataclass(frozen=True)
class Unclear:
    """The detail to ask for. `note` says why; `steps` and `plans` are those that may be meant."""

    detail: Detail
    note: str = ""
    steps: tuple[int, ...] = ()
    plans: tuple[Plan, ...] = ()
    start: str = ""


def ground(agent: Agent, partial: PartialQuery, embed: Embed) -> Understood | Unclear:
    vocabulary, sentence = vocabulary_of(agent.world, embed), normalised(partial.text)
    agent = agent.started_at(partial.start)
    usual = normalised(suggested_way(agent.world, agent.tour))
    if usual and sentence == f"why not {usual}":
        return _understood(Fork(agent, vocabulary, 1), usual_plan(agent))
    sentence, cell = without_start(sentence)
    if cell and not (partial.start or partial.step):
        state = routes.state_at(agent.world, cell)
        if not (state and agent.started_at(start := write_state(agent.world, state)).actions):
            return Unclear(Detail.STEP)
        agent = agent if state == agent.world.model.start else agent.started_at(start)
    sentence, by_feature = moments.with_feature(agent, sentence)
    question = parse(vocabulary.without_names(sentence, agent.names))
    told = [each for each in (by_feature, *question.moments) if each and _says_something(each)]
    question = replace(question, moments=tuple(told or ([Moment(step=1)] if cell else [])))
    if written := partial.expected or _in_notation(agent, partial.text):
        wanted = [[Mention((name,)) for name in written]]
    else:
        options = (question.wanted or "").split(" or ")
        wanted = [mentions for each in options if (mentions := vocabulary.actions(each))]
    reader = _Reader(agent, vocabulary, question, wanted)
    if partial.step is None and (start := reader.start_elsewhere()):
        moved = replace(reader, agent=agent.started_at(start))
        return moved.read_at(1) if moved.agent.actions else Unclear(Detail.STEP)
    step = partial.step or reader.step()
    return step if isinstance(step, Unclear) else reader.read_at(step)


def step_in(agent: Agent, text: str, embed: Embed) -> int | None:
    """The step that an answer to "at which step?" names."""
    phrase, vocabulary = normalised(text), vocabulary_of(agent.world, embed)
    question = parse(phrase)
    named = question.moments or (Moment(words=question.seen),)
    steps = moments.steps_at(agent, vocabulary, named[0])
    return lone_number(phrase) or next(iter(steps), 1 if question.soon else None)


def plan_in(agent: Agent, text: str, step: int, embed: Embed) -> Plan:
    """The plan that an answer to "what did you expect?" names, if it names just one."""
    fork = Fork(agent, vocabulary_of(agent.world, embed), step)
    plans = fork.plans(fork.vocabulary.actions(normalised(text)))
    return plans[0] if len(plans) == 1 else ()


@dataclass(frozen=True)
class _Reader:
    """`wanted` has the mentions of each alternative that the question offers."""

    agent: Agent
    vocabulary: Vocabulary
    question: WhyQuestion
    wanted: Sequence[Sequence[Mention]]

    @property
    def seen(self) -> tuple[str, ...]:
        """The actions that the person may have seen. Of several, "put it down in the hall"."""
        mentions = self.vocabulary.actions(self.question.seen)
        return mentions[0].names if mentions else ()

    @property
    def moments(self) -> Sequence[Moment]:
        rest = self.vocabulary.actions(self.question.seen)[1:]
        places = [each.names[0] for each in rest if each.locative]
        return [*self.question.moments, *(Moment(words=normalised(each)) for each in places)]

    def start_elsewhere(self) -> str:
        """The state to ask from, if the question names a cell that the run does not pass."""
        for moment in self.moments:
            cell = cell_in(moment.words)
            if cell and not moments.steps_at(self.agent, self.vocabulary, moment):
                state = routes.state_at(self.agent.world, cell)
                return write_state(self.agent.world, state) if state else ""
        return ""

    def step(self) -> int | Unclear:
        taking = moments.steps_taking(self.agent, self.seen)
        if self.moments:
            first, *others = (
                moments.steps_at(self.agent, self.vocabulary, each) for each in self.moments
            )
            steps = [step for step in first if all(step in each for each in others)]
            return next(
                (step for step in [*taking, *steps] if step in steps), Unclear(Detail.STEP)
            )
        if not self.seen or self.question.soon or self._route(1):
            return 1 if self.question.soon else self._first_chance()
        steps = moments.first_of_each_run(taking)
        if len(steps) == 1 or steps[:1] == [1]:
            return steps[0]
        if not steps and self.wanted:  # "why not north without refuelling?"
            return self._first_chance()
        world = self.agent.world
        action = world.model.named[self.agent.actions[steps[0] - 1] if steps else self.seen[0]]
        note = say(
            "does_often" if steps else "does_never", agent=world.agent_noun, action=action.phrase
        )
        return Unclear(Detail.STEP, note, tuple(steps))

    def read_at(self, step: int) -> Understood | Unclear:
        agent = self.agent
        if not 1 <= step <= len(agent.actions):
            note = say("no_such_step", agent=agent.world.agent_noun, steps=len(agent.actions))
            return Unclear(Detail.STEP, note)
        fork = Fork(agent, self.vocabulary, step)
        if route := self._route(step):
            return _from_parting(fork, (*agent.actions[: step - 1], *route))
        if self.wanted:
            return self._wanted_at(fork)
        if fork.taken in self.seen and not self.vocabulary.unknown(self.question.wanted or ""):
            return self._anything_else_at(fork)
        return _ask(fork, "" if self.question.wanted is None else say("unknown_action"))

    def _route(self, step: int) -> Plan:
        wanted = self.question.wanted or ""
        verb = re.split(r"\b(?:through|across|via|over|past|into|along|to|for)\b", wanted)[0]
        is_told = any(len(mentions) > 1 and mentions[0].whole for mentions in self.wanted)
        if is_told or (verb != wanted and _is_another_deed(self.vocabulary.unknown(verb))):
            return ()
        return Fork(self.agent, self.vocabulary, step).route(wanted, self.question.seen)

    def _first_chance(self) -> int:
        """For a deed that cannot be done at the start: the first step that passes it up."""
        names = self.wanted[0][0].names if self.wanted else ()
        if not names or self.agent.world.players or any(map(self.agent.world.is_move, names)):
            return 1
        for step in range(1, len(self.agent.actions) + 1):
            fork = Fork(self.agent, self.vocabulary, step)
            if any(fork.is_possible(name) for name in names if name != fork.taken):
                return step
            if fork.taken in names:
                break
        return 1

    def _wanted_at(self, fork: Fork) -> Understood | Unclear:
        readings = [fork.plans(mentions) for mentions in self.wanted]
        plans = tuple(dict.fromkeys(plan for each in readings for plan in each))
        is_whole = all(each.whole for mentions in self.wanted for each in mentions)
        if not is_whole and self.vocabulary.unknown(self.question.wanted or ""):
            return _ask(fork, say("unknown_action"), plans)
        if any(len(each) != 1 for each in readings):
            return _ask(fork, say("several_actions"), plans, only=True)
        if len(plans) > 1:
            firsts = [plan[0] for plan in plans]
            possible = [name for name in firsts if fork.is_possible(name)]
            best = fork.taken if fork.taken in firsts else fork.best(possible or firsts)
            return _either(fork, plans, plans[firsts.index(best) if best else 0])
        # Someone who says when it should have acted means on the spot.
        is_on_the_spot = is_whole and (self.moments or fork.step > 1)
        world, (plan,) = self.agent.world, plans
        if is_on_the_spot or world.is_move(plan[0]):
            return _understood(fork, plan)
        return _understood(fork, counterfactual.approach(world, fork.state, plan[0]) + plan)

    def _anything_else_at(self, fork: Fork) -> Understood | Unclear:
        usual = fork.usual()
        if usual and usual[0] not in self.seen:
            return _understood(fork, usual, unwanted=True)
        if not self.moments and (plan := plan_without(self.agent, fork.taken)):
            return _from_parting(fork, plan)
        best = fork.instead_of(self.seen)
        return _understood(fork, best, unwanted=True) if best else _ask(fork, "")


def _says_something(moment: Moment) -> bool:
    """ "On the ice" is left empty, once it has said which world is meant."""
    return moment.step is not None or moment.relation is not Relation.AT or bool(moment.words)


def _is_another_deed(unknown: Sequence[str]) -> bool:
    return any(not re.match(r"short|direct|quick|fast|road|route|path", word) for word in unknown)


def _in_notation(agent: Agent, text: str) -> Plan:
    """A plan as `--expect` takes it: "why not north+east*2?"."""
    written = re.search(r"\bwhy not (.*[*+(].*?)[?\s]*$", text, re.IGNORECASE)
    with suppress(InputError):
        return parse_plan(agent.world, written[1]).actions if written else ()
    return ()


def _query(fork: Fork, plan: Plan) -> Query:
    agent = fork.agent
    return Query(agent.name, agent.actions[: fork.step - 1] + plan, fork.step, agent.start)


def _where(fork: Fork) -> str:
    world = fork.agent.world
    parts = [say("at_step", step=fork.step)] if fork.step > 1 else []
    parts += [say("from_place", place=world.locate(world.model.start))] if fork.agent.start else []
    return ", ".join(parts) or say("at_start")


def _understood(fork: Fork, plan: Plan, *, unwanted: bool = False) -> Understood:
    world = fork.agent.world
    gloss = say(
        "read_as_instead" if unwanted else "read_as",
        way=paths.opening(world, plan)[0] if unwanted else paths.whole(world, plan),
        action=world.model.named[fork.taken].phrase,
        where=_where(fork),
    )
    return Understood(_query(fork, plan), gloss)


def _from_parting(fork: Fork, plan: Plan) -> Understood:
    """A plan from the start, asked about where it leaves the agent's."""
    pairs = enumerate(zip(plan, fork.agent.actions, strict=False), 1)
    step = next((step for step, (theirs, own) in pairs if theirs != own), fork.step)
    return _understood(replace(fork, step=step), plan[step - 1 :])


def _either(fork: Fork, plans: tuple[Plan, ...], best: Plan) -> Understood:
    ways = {plan: paths.whole(fork.agent.world, plan) for plan in plans}
    gloss = say(
        "read_as_either", ways=listed(ways.values(), "or"), way=ways[best], where=_where(fork)
    )
    return Understood(_query(fork, best), gloss, plans)


def _ask(fork: Fork, note: str, plans: Sequence[Plan] = (), *, only: bool = False) -> Unclear:
    """Offer these plans, what people usually expect, and each other action that is possible."""
    others = [] if only and plans else [fork.usual(), *((name,) for name in fork.possible())]
    offered = tuple(dict.fromkeys(filter(None, [*plans, *others])))[:MAX_OPTIONS]
    return Unclear(Detail.EXPECTATION, note, (fork.step,), offered, fork.agent.start)
