"""What can be told of an agent that is run: its steps, its habits, its rewards and its figures."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import groupby

from howcome.phrases.english import capitalised, listed
from howcome.rl_explain import Answer, InputError, Verdict
from howcome.rl_explain.actors.optimal import Optimal
from howcome.rl_explain.answer import Measurement
from howcome.rl_explain.budget import Budget, StoppedError
from howcome.rl_explain.errors import TooManyStatesError
from howcome.rl_explain.phrases import amount, number, paragraph, span
from howcome.rl_explain.rollouts import input_wording, wording
from howcome.rl_explain.rollouts.controllers import controller_for
from howcome.rl_explain.rollouts.decision_tree import RuleSet
from howcome.rl_explain.rollouts.habits import Habits, observe_habits
from howcome.rl_explain.rollouts.what_ifs import belief_of
from howcome.rl_explain.worlds.gym.observations import ObservationLayout
from howcome.service.catalogue.agents import Agent
from howcome.service.phrases import say
from howcome.service.skills.why.conversation import Figure

HABIT_SECONDS = 6
_MOST_STRETCHES = 16
_MOST_ACTIONS = 6
_EXACT = 0.98  # the share of its choices from which a rule is told as its own


@lru_cache(maxsize=16)
def habits_of(agent: Agent) -> Habits | None:
    """Watch an agent over the episodes of its overview, once."""
    world, budget = agent.run_world, Budget(HABIT_SECONDS)
    with world.simulator.lock, suppress(StoppedError, InputError, TooManyStatesError):
        controller = controller_for(world, agent.actor or Optimal(), budget)
        return observe_habits(world, controller, budget)
    return None


@lru_cache(maxsize=16)
def observed_names(agent: Agent) -> dict[str, str]:
    """Give each of the world's series the name by which the agent's inputs are told."""
    world = agent.run_world
    with world.simulator.lock:
        inputs = [one.name for one in ObservationLayout(world).inputs]
    is_same = len(inputs) == len(world.series) and not world.described.features
    return dict(zip(world.series, inputs if is_same else world.series, strict=True))


def at_step(agent: Agent, step: int) -> str:
    """Say what the agent sees at a step of its episode, what it does, and what comes of it."""
    world, episode = agent.run_world, agent.tour.agent.episode
    action = world.actions.phrase(agent.actions[step - 1])
    if episode is None or not episode.series:
        return say("step_does", step=step, agent=world.agent_noun, action=action)
    columns = {observed_names(agent)[key]: values for key, values in episode.series.items()}
    before, after = (
        [say("series_at", name=name, value=number(values[at])) for name, values in columns.items()]
        for at in (step - 1, step)
    )
    return paragraph(
        say("step_sees", step=step, values=listed(before), agent=world.agent_noun, action=action),
        say("step_gives", reward=amount(episode.rewards[step - 1]), values=listed(after)),
        wording.ending(episode) if step == episode.steps else "",
    )


def route(agent: Agent) -> str:
    """List the actions of an episode, with their steps."""
    world, episode, stretches, first = agent.run_world, agent.tour.agent.episode, [], 1
    for phrase, taken in groupby(map(world.actions.phrase, agent.actions)):
        last = first + len(list(taken)) - 1
        form = "stretch" if last > first else "stretch_of_one"
        stretches.append(say(form, first=first, last=last, action=phrase))
        first = last + 1
    told = stretches[:_MOST_STRETCHES] + [say("and_so_on")] * (len(stretches) > _MOST_STRETCHES)
    text = say("episode_goes", seed=world.options.seed, stretches="; ".join(told))
    return paragraph(text, wording.ending(episode) if episode else "")


def usage(agent: Agent, names: Sequence[str]) -> str:
    """Say how often the agent takes these actions over many episodes, or else each action."""
    habits, phrase = habits_of(agent), agent.run_world.actions.phrase
    if habits is None:
        return ""
    total = sum(habits.steps.values())
    if not names:
        commonest = sorted(habits.steps.items(), key=lambda pair: -pair[1])[:_MOST_ACTIONS]
        shares = [say("share_of", action=phrase(it), share=n / total) for it, n in commonest]
        return say("shares_are", runs=habits.episodes, shares=listed(shares))
    sentences = []
    for name in names:
        form = "used_in" if name in habits.steps else "used_in_none"
        used, steps = habits.episodes_with.get(name, 0), habits.steps.get(name, 0)
        words = {"runs": habits.episodes, "used": used, "steps": steps, "total": total}
        sentences.append(say(form, action=phrase(name), **words))
        sentences.append(rules_for(agent, name))
    return paragraph(*sentences)


def rules_for(agent: Agent, action: str) -> str:
    """Give the rules by which the agent takes an action, if a few of them tell all its choices."""
    rules = exact_rules(agent)
    told = rules.in_words(action) if rules else []
    return paragraph(say("as_far_as_seen"), *told) if told else ""


def exact_rules(agent: Agent) -> RuleSet | None:
    """Give the few rules that make nearly all of the agent's choices, if there are such."""
    habits = habits_of(agent)
    return habits.rules if habits and habits.rules and habits.rules.fit >= _EXACT else None


def policy(agent: Agent) -> str:
    """Give the rule that the agent's choices follow, or else what it relies on."""
    habits = habits_of(agent)
    if habits is None or not habits.rules:
        reliance = input_wording.reliance(agent.tour.inputs)
        return paragraph(say("no_simple_rule"), reliance, usage(agent, ()))
    lead = say("rule_found", runs=habits.episodes, share=f"{int(1000 * habits.rules.fit) / 10:g}")
    return "\n".join([lead, *(f"- {rule}" for rule in habits.rules.in_words())])


def extremes(agent: Agent, names: Sequence[str], overall: Habits | None) -> str:
    """Say how low and how high these observed numbers get, in the episode and over many."""
    episode, sentences = agent.tour.agent.episode, []
    for name in names if episode else ():
        values = episode.series[name][: episode.steps + 1] if episode else ()
        low, high = min(values), max(values)
        sentences.append(
            say(
                "series_goes",
                seed=agent.run_world.options.seed,
                name=observed_names(agent)[name],
                start=number(values[0]),
                end=number(values[-1]),
                mean=number(sum(values) / len(values)),
                low=_extreme(low, values),
                high=_extreme(high, values),
            )
        )
        if overall and name in overall.ranges:
            low, high = overall.ranges[name]
            words = {"runs": overall.episodes, "low": number(low), "high": number(high)}
            sentences.append(say("series_ranges", **words))
    return paragraph(*sentences)


def rewards(agent: Agent) -> str:
    """Say what the runs show of the reward."""
    episode, measured = agent.tour.agent.episode, agent.tour.measured
    sentences = [say("reward_is_code")]
    if measured and measured.agent.terms:
        sentences.append(say("reward_of_episode", value=amount(measured.agent.return_)))
        sentences.append(_terms(measured.agent))
    if episode and episode.rewards:
        low, high = amount(min(episode.rewards)), amount(max(episode.rewards))
        form = "reward_of_each_step" if low == high else "reward_of_step"
        sentences.append(say(form, seed=episode.seed, low=low, high=high))
    return paragraph(*sentences)


def in_short(agent: Agent, answer: Answer) -> str:
    """Put the verdict on an expectation in a few plain sentences."""
    difference, measured, world = answer.difference, answer.measured, agent.run_world
    if answer.verdict is Verdict.AS_EXPECTED:
        return say("short_same")
    if not (difference and measured and measured.expected):
        return answer.text
    verdicts = {
        Verdict.AGENT_SUBOPTIMAL: "short_yours",
        Verdict.TOO_CLOSE: "short_close",
        Verdict.EQUALLY_GOOD: "short_tie",
    }
    return paragraph(
        say(verdicts.get(answer.verdict or Verdict.TOO_CLOSE, "short_its")),
        say(
            "short_by_runs",
            step=difference.step,
            action=world.actions.phrase(agent.actions[difference.step - 1]),
            wanted=world.actions.phrase(difference.action),
            own=amount(measured.agent.return_),
            yours=amount(measured.expected.return_),
        ),
    )


def supposed_outcome(answer: Answer) -> str:
    """Say how each value of a what-if ends, beside the world as it is."""
    ways = [(say("whose_if", belief=belief_of(it)), it.measurement) for it in answer.variations]
    ways += [(say("as_it_is"), answer.measured.agent)] if answer.measured else []
    gains = [it.gain for it in answer.variations if it.gain]
    low, high = gains[0] if len(gains) == 1 else (0, 0)
    noise = say("gain_is_clear" if low * high > 0 else "gain_is_unclear", span=span((low, high)))
    return paragraph(*(in_brief(*way) for way in ways), noise if low != high else "")


def in_brief(case: str, measured: Measurement) -> str:
    """Say what an average episode earns in some case, and how many fail."""
    text = say(
        "brief_runs", case=case, steps=round(measured.steps), value=amount(measured.return_)
    )
    if measured.success is None:
        return text
    failed = round((1 - measured.success) * measured.episodes)
    return paragraph(text, say("brief_failures", failed=failed or "none", runs=measured.episodes))


def figures(agent: Agent, answer: Answer) -> Iterator[Figure]:
    """List the figures of an answer from runs, each with what it is."""
    measured = answer.measured
    for variation in answer.variations:
        whose = say("whose_if", belief=belief_of(variation))
        yield from _measurement_figures(variation.measurement, whose)
    if measured and measured.expected:
        yield from _measurement_figures(measured.agent, say("whose_own"))
        yield from _measurement_figures(measured.expected, say("whose_yours"))
        for end in measured.gain or ():
            yield Figure(end, say("figure_gain", span=span(measured.gain or (end, end))))
    elif measured:
        yield from _measurement_figures(measured.agent, say("whose_usual"))
    for way, whose in ((answer.agent, "whose_own"), (answer.expected, "whose_yours")):
        if way and (episode := way.episode):
            total, last = sum(episode.rewards), amount(episode.rewards[-1])
            words = {"steps": episode.steps, "seed": episode.seed, "last": last}
            yield Figure(total, say("figure_episode", whose=say(whose), **words))
    for found in answer.explanations:
        if found.measured and found.measured.expected:
            belief = listed([belief.without for belief in found.transforms])
            sides = (found.measured.agent, "whose_own"), (found.measured.expected, "whose_yours")
            for side, whose in sides:
                changed = f"{say(whose)} {say('whose_if', belief=belief)}"
                yield from _measurement_figures(side, changed)
    for moment in answer.moments:
        action = agent.run_world.actions.phrase(moment.action)
        yield Figure(abs(moment.loss), say("figure_moment", step=moment.step, action=action))
    for one in answer.inputs:
        yield Figure(one.loss, say("figure_input", name=one.name))
    for group in answer.endings:
        how = input_wording.how_it_ends(group)
        yield Figure(group.return_, say("figure_ending", runs=group.episodes, how=how))
    if checkup := answer.checkup:
        yield Figure(checkup.random, say("figure_random"))
        if checkup.constant is not None:
            yield Figure(checkup.constant, say("figure_constant", action=checkup.constant_action))


def _measurement_figures(measured: Measurement, whose: str) -> Iterator[Figure]:
    form = "figure_mean" if measured.episodes > 1 else "figure_return"
    mean = say(form, runs=f"{measured.episodes:,}", whose=whose)
    yield Figure(measured.return_, paragraph(mean, _terms(measured)), is_main=True)
    yield Figure(measured.episodes, say("figure_runs"))
    if measured.success is not None:
        yield Figure(100 * measured.success, say("figure_successes", whose=whose), unit="%")
    if measured.interval and measured.varies:
        words = {"span": span(measured.interval), "mean": amount(measured.return_)}
        yield from (Figure(end, say("figure_interval", **words)) for end in measured.interval)
    for name, value in measured.terms.items():
        yield Figure(value, say("figure_term", name=name, whose=whose))
    if measured.rest:
        yield Figure(measured.rest, say("figure_rest", whose=whose))
    if measured.worst and measured.best:
        for value, seed in (measured.worst, measured.best):
            yield Figure(value, say("figure_of_seed", seed=seed))


def _terms(measured: Measurement) -> str:
    terms = [say("term_is", value=amount(v), name=name) for name, v in measured.terms.items()]
    if measured.rest:
        terms.append(say("term_is", value=amount(measured.rest), name=say("unnamed_terms")))
    return capitalised(say("made_of", terms=listed(terms))) if terms else ""


def _extreme(value: float, values: Sequence[float]) -> str:
    """A value with the step at which it is seen. The last one follows the last step."""
    step = values.index(value) + 1
    where = say("at_step", step=step) if step < len(values) else say("at_the_end")
    return f"{number(value)} {where}"
