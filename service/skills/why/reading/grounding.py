"""From a question in words to a plan in a solved world, or to the detail that is missing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from howcome.explainer import Embed
from howcome.phrases.english import listed
from howcome.rl_explain.exact.wording import suggested_way
from howcome.rl_explain.observer import counterfactual, paths, routes
from howcome.rl_explain.observer.parsing import write_state
from howcome.service.catalogue.agents import Agent
from howcome.service.phrases import say
from howcome.service.skills.why.reading import moments
from howcome.service.skills.why.reading.english import normalised, unlike
from howcome.service.skills.why.reading.lexicon import Mention
from howcome.service.skills.why.reading.matcher import find, without
from howcome.service.skills.why.reading.plans import Fork, held, in_notation, usual_plan
from howcome.service.skills.why.reading.results import Unclear, Understood, not_placed
from howcome.service.skills.why.reading.syntax import Moment, WhyQuestion, cell_in
from howcome.service.skills.why.reading.vocabulary import Vocabulary, vocabulary_of
from howcome.service.state.inquiry import Detail, PartialQuery, Plan, Query

SAME_THING = 0.3  # A word this like a landmark's is part of its name: "the thorny hedge".


def ground(agent: Agent, partial: PartialQuery, embed: Embed) -> Understood | Unclear:
    """Read a question as a plan from one step of the run, or say which detail is missing."""
    vocabulary, sentence = vocabulary_of(agent.world, embed), normalised(partial.text)
    if sentence == f"why not {normalised(suggested_way(agent.world, agent.tour))}":
        return _understood(Fork(agent, vocabulary, 1), usual_plan(agent))
    question = vocabulary.parse(sentence, (*agent.names, *partial.called))
    if written := partial.expected or in_notation(agent.world, partial.text):
        question = replace(question, wanted="", seen="", until=None)
    reader = _Reader(agent.started_at(partial.start), vocabulary, question, written)
    if partial.step:
        return reader.read_at(partial.step)
    staying = replace(reader, agent=agent.started_at(partial.viewpoint.start))
    if partial.viewpoint.is_set and staying.fits(partial.viewpoint.step):
        return staying.read_at(partial.viewpoint.step)
    reader = reader.from_the_cell_named()
    step = reader.step() if reader.agent.actions else Unclear(Detail.STEP)
    return step if isinstance(step, Unclear) else reader.read_at(step)


def started_in_the_cell(
    agent: Agent, vocabulary: Vocabulary, named: tuple[Moment, ...]
) -> tuple[Agent, tuple[Moment, ...]]:
    """Start the agent in a named cell that its run does not pass, and give the moments left."""
    for moment in named if agent.world.place else ():
        cell, is_start = cell_in(moment.words), moment.words.startswith("starting")
        state = routes.state_at(agent.world, cell) if cell else None
        if state and (is_start or not moments.steps_at(agent, vocabulary, moment)):
            start = write_state(agent.world, state) if state != agent.world.model.start else ""
            others = tuple(other for other in named if other is not moment)
            return agent.started_at(start), others or (Moment(step=1),)
    return agent, named


@dataclass(frozen=True)
class _Reader:
    """`written` is a plan that was picked or spelt out, in place of the question's words."""

    agent: Agent
    vocabulary: Vocabulary
    question: WhyQuestion
    written: Plan

    @cached_property
    def wanted(self) -> list[list[Mention]]:
        """The mentions of each alternative that the question offers."""
        options = map(self.vocabulary.actions, (self.question.wanted or "").split(" or "))
        return list(filter(None, [[Mention((name,)) for name in self.written], *options]))

    @cached_property
    def seen(self) -> tuple[str, ...]:
        """The actions that the person may have seen."""
        return next((mention.names for mention in self.vocabulary.actions(self.question.seen)), ())

    def fits(self, step: int) -> bool:
        """Tell whether the question may be about this step, since it points to no other."""
        is_elsewhere = self.question.moments or self.question.soon or self._route(1)
        if is_elsewhere or step > len(self.agent.actions):
            return False
        fork, world = Fork(self.agent, self.vocabulary, step), self.agent.world
        if self.seen or not self.wanted:
            is_here = find("here", self.question.seen)
            return bool(is_here or not self.seen or fork.taken in self.seen)
        moves = filter(world.is_move, self.wanted[0][0].names) if world.place else ()
        return any(moves) or any(map(fork.is_possible, self.wanted[0][0].names))

    def from_the_cell_named(self) -> "_Reader":
        """Start in a cell that the question says to start in, or that the run does not pass."""
        agent, named = started_in_the_cell(self.agent, self.vocabulary, self.question.moments)
        return replace(self, agent=agent, question=replace(self.question, moments=named))

    def step(self) -> int | Unclear:
        """Find the step that the question is about."""
        taking, world = moments.steps_taking(self.agent, self.seen), self.agent.world
        if named := self.question.moments:
            steps = moments.steps_at(self.agent, self.vocabulary, *named)
            unknown = Unclear(Detail.STEP, not_placed([moment.words for moment in named]))
            return next((step for step in [*taking, *steps] if step in steps), unknown)
        if self.question.soon and (self.wanted or 1 in taking or not taking):
            return 1
        if not self.seen or self._route(1) or (self.wanted and not taking):
            return self._first_chance()
        steps = moments.first_of_each_run(taking)
        if len(steps) == 1 or steps[:1] == [1]:
            return steps[0]
        action = world.model.named[self.agent.actions[steps[0] - 1] if steps else self.seen[0]]
        phrase = "does_often" if steps else "does_never"
        note = say(phrase, agent=world.agent_noun, action=action.phrase)
        return Unclear(Detail.STEP, note, tuple(steps))

    def read_at(self, step: int) -> Understood | Unclear:
        """Read the question as one about this step."""
        if not 1 <= step <= len(self.agent.actions):
            return moments.no_such_step(self.agent)
        fork, route = Fork(self.agent, self.vocabulary, step), self._route(step)
        is_on_a_way = route or find("through", self.question.seen)  # "Why not go round it?"
        if self.question.wanted is None and not is_on_a_way and not self.written:
            return self._anything_else_at(fork)  # How its choice was described changes nothing.
        if note := not_placed(self._left_over(is_route=bool(route))):
            nearest = [plan for mentions in self.wanted for plan in fork.plans(mentions)]
            return _ask(fork, note, [route, *nearest])
        own = self.agent.actions[step - 1 :]
        if route and route == own[: len(route)] and (usual := fork.usual()):
            # Nobody asks why it does not do just what it does. They have another route in mind.
            return _understood(fork, usual, phrase="read_as_instead")
        if route:
            return _from_parting(fork, (*self.agent.actions[: step - 1], *route))
        return self._wanted_at(fork) if self.wanted else _ask(fork, "")

    def _left_over(self, *, is_route: bool) -> list[str]:
        vocabulary, wanted, seen = self.vocabulary, self.question.wanted or "", self.question.seen
        if not is_route:  # Beside an expectation, what was seen may be told in the world's words.
            told = vocabulary.left_over(seen, is_seen=True)
            told = vocabulary.foreign(told) if self.wanted else told
            return vocabulary.left_over(wanted) + told
        words = without(f"{wanted} {seen}", "short_way", "long_way", "through", "cell", "arrival")
        start = self.agent.world.model.start
        landmarks = " ".join(word for word in words.split() if vocabulary.cells(word, start))
        left = vocabulary.foreign(vocabulary.unknown(words))
        return unlike(left, landmarks, vocabulary.embed, SAME_THING)

    def _route(self, step: int) -> Plan:
        is_told = any(len(mentions) > 1 and mentions[0].whole for mentions in self.wanted)
        fork = Fork(self.agent, self.vocabulary, step)
        return () if is_told else fork.route(self.question.wanted or "", self.question.seen)

    def _first_chance(self) -> int:
        """For a deed that cannot be done at the start: the first step that passes it up."""
        names = self.wanted[0][0].names if self.wanted else ()
        if len(names) > 2 or self.agent.world.players or any(map(self.agent.world.is_move, names)):
            return 1
        done = min(moments.steps_taking(self.agent, names), default=len(self.agent.run))
        for step in range(1, done + 1):
            fork = Fork(self.agent, self.vocabulary, step)
            if any(fork.is_possible(name) for name in names if name != fork.taken):
                return step
        return 1

    def _wanted_at(self, fork: Fork) -> Understood | Unclear:
        readings, world = [fork.plans(mentions) for mentions in self.wanted], self.agent.world
        plans = tuple(dict.fromkeys(plan for reading in readings for plan in reading))
        if any(len(reading) != 1 for reading in readings):
            return replace(_ask(fork, say("several_actions")), plans=plans)
        if until := self.question.until:
            last = next(iter(moments.steps_at(self.agent, self.vocabulary, until)), 0)
            if len(plans) > 1 or last < fork.step or (until.step or 0) < 1:
                return _ask(fork, say("span_unclear"), plans)
            return _understood(fork, held(plans[0], last - fork.step + 1))
        if len(plans) > 1:
            firsts = [plan[0] for plan in plans]
            possible = [name for name in firsts if fork.is_possible(name)]
            best = fork.taken if fork.taken in firsts else fork.best(possible or firsts)
            return _understood(fork, plans[firsts.index(best) if best else 0], either=plans)
        # Someone who says when it should have acted means on the spot.
        is_deed = self.wanted[0][0].whole or not find("towards", self.question.wanted or "")
        (plan,) = plans
        if (is_deed and (self.question.moments or fork.step > 1)) or world.is_move(plan[0]):
            return _understood(fork, plan)
        is_errand = bool(find("fetching", self.question.wanted or ""))
        way_there = counterfactual.approach(world, fork.state, plan[0], by_any_action=is_errand)
        return _understood(fork, way_there + plan)

    def _anything_else_at(self, fork: Fork) -> Understood | Unclear:
        if len(self.seen) == 1 and fork.taken not in self.seen:
            return _understood(fork, self.seen, phrase="read_as_mistaken")
        if (usual := fork.usual()) and usual[0] not in (*self.seen, fork.taken):
            return _understood(fork, usual, phrase="read_as_instead")
        if not self.question.moments and (plan := fork.without_the_deed()):
            return _from_parting(fork, plan)
        best = fork.instead_of(self.seen if fork.taken in self.seen else ())
        return _understood(fork, best, phrase="read_as_instead") if best else _ask(fork, "")


def _understood(
    fork: Fork, plan: Plan, *, either: tuple[Plan, ...] = (), phrase: str = "read_as"
) -> Understood:
    agent, world = fork.agent, fork.agent.world
    where = [say("at_step", step=fork.step)] if fork.step > 1 else []
    where += [say("from_place", place=world.locate(world.model.start))] if agent.start else []
    gloss = say(
        "read_as_either" if either else phrase,
        way=paths.opening(world, plan)[0] if phrase != "read_as" else paths.whole(world, plan),
        ways=listed([paths.whole(world, option) for option in either or [plan]], "or"),
        action=world.model.named[fork.taken].phrase,
        where=", ".join(where) or say("at_start"),
    )
    query = Query(agent.name, agent.actions[: fork.step - 1] + plan, fork.step, agent.start)
    return Understood(query, gloss, either)


def _from_parting(fork: Fork, plan: Plan) -> Understood:
    """A plan from the start, asked about where it leaves the agent's."""
    pairs = enumerate(zip(plan, fork.agent.actions, strict=False), 1)
    step = next((step for step, (theirs, own) in pairs if theirs != own), fork.step)
    return replace(_understood(replace(fork, step=step), plan[step - 1 :]), is_about_a_step=False)


def _ask(fork: Fork, note: str, plans: Sequence[Plan] = ()) -> Unclear:
    """Offer these plans, what people usually expect, and each other action that is possible."""
    offered = filter(None, [*plans, fork.usual(), *((name,) for name in fork.possible())])
    return Unclear(Detail.EXPECTATION, note, (fork.step,), tuple(offered), fork.agent.start)
