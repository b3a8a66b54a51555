"""What can be told of an agent whose world is solved: its steps, its rewards and its figures."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import isclose

from howcome.phrases.english import capitalised, listed
from howcome.rl_explain import Answer, InputError, Verdict, World
from howcome.rl_explain.answer import Behaviour, Rating
from howcome.rl_explain.model import Feature, Reward, State
from howcome.rl_explain.observer import paths
from howcome.rl_explain.observer.counterfactual import solved, started_in
from howcome.rl_explain.phrases import number, paragraph
from howcome.rl_explain.solver.policy_iteration import Solution
from howcome.service.catalogue.agents import Agent
from howcome.service.phrases import say
from howcome.service.skills.why.conversation import Figure

_MOST_CLAUSES = 12
_MOST_ACTIONS = 7
_MOST_PLACES = 20


def quantities(agent: Agent) -> list[Feature]:
    """List the features that are amounts, such as the fuel."""
    world = agent.world
    counted = (it for it in world.model.features if all(type(v) is int for v in it.values))
    return [it for it in counted if it not in world.place and not it.clauses]


def what_holds(agent: Agent, state: State) -> list[str]:
    """Word a state, apart from the agent's place, its amounts and whatever is not the case."""
    features = (it for it in agent.world.model.features if it not in agent.world.place)
    true = (it for it in features if it.clauses and it.read(state) is not False)
    return list(filter(None, (feature.clauses[state[feature.index]] for feature in true)))


def at_step(agent: Agent, step: int) -> str:
    """Say where the agent is at a step of its run, what it does, and what it risks."""
    world, taken = agent.world, agent.run[step - 1]
    state, start = taken.state, world.model.start
    clauses = [
        say("feature_is", feature=it.name, value=it.read(state)) for it in quantities(agent)
    ]
    if not world.board(state):
        clauses += what_holds(agent, state)
    elif changed := set(what_holds(agent, state)) - set(what_holds(agent, start)):
        clauses += sorted(changed)
    after = world.locate(taken.likeliest.state) if taken.transitions else ""
    is_moved = after and after != world.locate(state) and world.board(state)
    return paragraph(
        say(
            "step_in_model",
            where=capitalised(paths.at_step(world, step - 1, state)),
            agent=world.agent_noun,
            action=taken.action.phrase,
        ),
        say("before_the_step", clauses=listed(clauses[:_MOST_CLAUSES])) if clauses else "",
        say("step_leads" if len(taken.transitions) == 1 else "step_may_lead", place=after)
        if is_moved
        else "",
        say("step_is_last") if step == len(agent.run) and taken.likeliest.ends else "",
    )


def action_values(agent: Agent, step: int) -> str:
    """Rank the actions at a step by what each is worth, with the best play after it."""
    world, state = agent.world, agent.run[step - 1].state
    solution = _solution(started_in(world, state))
    if solution is None:
        return ""
    choices = {it.phrase: solution.best_named(0, name) for name, it in world.model.named.items()}
    worth = {phrase: solution.q.item(at) for phrase, at in choices.items() if at is not None}
    best = sorted(worth, key=lambda phrase: -worth[phrase])[:_MOST_ACTIONS]
    told = [say("action_is_worth", action=it, value=number(worth[it])) for it in best]
    where = capitalised(paths.at_step(world, step - 1, state))
    return say("values_are", where=where, value=number(worth[best[0]]), values=listed(told))


def policy_by_place(agent: Agent) -> str:
    """List the best action in each place, if a state is only a place and there are few."""
    world = agent.world
    solution = _solution(world) if set(world.place) == set(world.model.features) else None
    if solution is None or len(solution.graph) > _MOST_PLACES:
        return ""
    graph = solution.graph
    names = {graph.state(at): graph.name(choice) for at, choice in enumerate(solution.policy)}
    phrases = {state: world.model.named[name].phrase for state, name in names.items() if name}
    return "\n".join(f"- {capitalised(world.locate(it))}: {phrases[it]}" for it in sorted(phrases))


def state_count(agent: Agent) -> str:
    """Say how many states can be reached."""
    solution = _solution(agent.world)
    return say("states_are", count=len(solution.graph)) if solution else ""


def _solution(world: World) -> Solution | None:
    with suppress(InputError):
        return solved(world)
    return None


def route(agent: Agent) -> str:
    """Word the agent's whole run."""
    is_open_ended = agent.run and not agent.run[-1].likeliest.ends
    if is_open_ended or not agent.run:
        return agent.tour.text
    way = paths.whole(agent.world, agent.actions)
    is_chancy = any(len(step.transitions) > 1 for step in agent.run)
    form = "route_is_likeliest" if is_chancy else "route_is"
    return capitalised(say(form, agent=agent.world.agent_noun, way=way, steps=len(agent.run)))


def extremes(agent: Agent, features: Sequence[Feature]) -> str:
    """Say how low and how high these amounts get on the agent's run."""
    sentences = []
    for feature in features if agent.run else ():
        states = [*(step.state for step in agent.run), agent.run[-1].likeliest.state]
        values = [int(str(feature.read(state))) for state in states]
        words = {"start": values[0], "end": values[-1], "low": min(values), "high": max(values)}
        sentences.append(say("feature_goes", feature=feature.name, **words))
    return paragraph(*sentences)


def rewards(terms: Sequence[Reward]) -> str:
    """Say what each of these terms pays or costs."""
    amounts = dict.fromkeys((term.noun, term.amount) for term in terms)
    told = [
        say("reward_pays" if paid > 0 else "reward_costs", noun=noun, value=number(abs(paid)))
        for noun, paid in amounts
    ]
    return " ".join(map(capitalised, told))


def in_short(answer: Answer) -> str:
    """Set the worth of the agent's choice, or whole way, beside that of the expected one."""
    if (difference := answer.difference) is None:
        return say("short_same") if answer.verdict is Verdict.AS_EXPECTED else answer.text
    own, yours = difference.agent_value, difference.expected_value
    if yours is None:
        return say("gap_impossible", own=number(own))
    form, is_tie = "gap", difference.rating is Rating.TIE
    if whole := _whole_values(answer):
        form, (own, yours), is_tie = "whole_gap", whole, False
    side = "none" if is_tie or isclose(own, yours) else "behind" if yours < own else "ahead"
    words = {"own": number(own), "yours": number(yours), "gap": number(abs(own - yours))}
    gap = say(f"{form}_{side}", **words)
    its, theirs = answer.agent.evidence, answer.expected.evidence if answer.expected else None
    if not (its and theirs and round(its.success - theirs.success, 2)):
        return gap
    return paragraph(gap, say("gap_in_success", own=its.success, yours=theirs.success))


def _whole_values(answer: Answer) -> tuple[float, float] | None:
    """Give the worth of both ways, if the expected one goes on after they part.

    Its chance of success is that of all its steps, so the worth of its first would not match.
    """
    at, expected, own = answer.difference, answer.expected, answer.agent.value
    if not (at and expected) or own is None or expected.value is None:
        return None
    return (own, expected.value) if len(expected.actions) > at.step else None


def figures(agent: Agent, answer: Answer) -> Iterator[Figure]:
    """List the values in an answer from a model, each with the rewards that add up to it."""
    discount = agent.world.model.discount
    weighing = say("later_counts_less", less=1 - discount) if discount < 1 else ""
    ways: list[tuple[Behaviour | None, str]] = [
        (answer.agent, "whose_own"),
        (answer.continued, "whose_yours"),
        (answer.expected, "whose_yours"),
    ]
    for way, whose in ways:
        if way is None or way.value is None:
            continue
        returns = way.evidence.returns if way.evidence else {}
        terms = [say("term_is", value=number(v), name=noun) for noun, v in returns.items()]
        parts = capitalised(say("made_of", terms=listed(terms))) if terms else ""
        is_whole = way is answer.agent and agent.run and agent.run[-1].likeliest.ends
        length = say("way_has_steps", steps=len(way.actions)) if is_whole else ""
        text = paragraph(say("figure_value", whose=say(whose)), weighing, parts, length)
        yield Figure(way.value, text, is_main=True)
        for noun, value in returns.items():
            yield Figure(value, say("figure_term", name=noun, whose=say(whose)))
        if way.evidence and way.evidence.success:
            chance = say("figure_success", whose=say(whose))
            yield Figure(100 * way.evidence.success, chance, unit="%", is_main=True)
    if whole := _whole_values(answer):
        words = {"own": number(whole[0]), "yours": number(whole[1])}
        yield Figure(abs(whole[0] - whole[1]), say("figure_whole_gap", **words))
    if at := answer.difference:
        for worth, whose in ((at.agent_value, "whose_own"), (at.expected_value, "whose_yours")):
            if worth is not None:
                text = say("figure_choice", step=at.step, whose=say(whose))
                yield Figure(worth, paragraph(text, weighing), is_main=True)
        if at.expected_value is not None:
            words = {"own": number(at.agent_value), "yours": number(at.expected_value)}
            yield Figure(abs(at.agent_value - at.expected_value), say("figure_gap", **words))
