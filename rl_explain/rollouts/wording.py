"""The wording for a world that is run: how episodes end, and what they return."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from howcome.rl_explain.answer import (
    Answer,
    Basis,
    Episode,
    Explanation,
    Measured,
    Measurement,
    Moment,
    Rating,
    Verdict,
)
from howcome.rl_explain.observer.parsing import parse_plan
from howcome.rl_explain.phrases import (
    amount,
    apart,
    count,
    listed,
    paragraph,
    paragraphs,
    quoted,
    say,
    span,
    steps,
)
from howcome.rl_explain.render.diagnoses import worded
from howcome.rl_explain.rollouts import input_wording, versus_wording
from howcome.rl_explain.rollouts.checkup import checkup_text
from howcome.rl_explain.rollouts.contrast import EPISODES
from howcome.rl_explain.rollouts.what_ifs import summarise, variation_text
from howcome.rl_explain.worlds.gym.world import RolloutWorld

_RUNS_TOLD = 3
_MAIN_SHARE = 0.5


def narrate(world: RolloutWorld, answer: Answer) -> Answer:
    """Write every text of an answer anew."""
    answer = replace(
        answer,
        moments=tuple(replace(moment, text=_moment(world, moment)) for moment in answer.moments),
        variations=tuple(replace(one, text=variation_text(one)) for one in answer.variations),
        explanations=tuple(
            replace(found, text=explanation(world, answer, found)) for found in answer.explanations
        ),
        diagnoses=worded(world, answer),
    )
    if answer.versus:
        gist, how = versus_wording.comparison(world, answer, answer.versus), "inputs.as_the_other"
    else:
        gist = verdict(world, answer) if answer.verdict else tour(world, answer)
        how = "inputs.as_expected"
    if answer.checkup:
        answer = replace(answer, checkup=replace(answer.checkup, text=checkup_text(answer)))
    text = paragraphs(
        answer.findings,
        gist,
        input_wording.endings(answer.endings),
        input_wording.reliance(answer.inputs),
        input_wording.rules(answer.tree),
        input_wording.observation(answer.observed, say(how)),
        paragraph(*_limits(answer)),
    )
    return replace(answer, text=text)


def _limits(answer: Answer) -> Iterator[str]:
    caveats = answer.caveats
    if caveats.grid_points:
        yield say("runs.grid", points=f"{caveats.grid_points:,}")
    if caveats.unrepeatable:
        yield say("runs.unrepeatable")
    if caveats.seeded:
        yield say("runs.seeded")
    yield from (f"{clause}." for clause in caveats.outside)
    yield from caveats.left_out


def tour(world: RolloutWorld, answer: Answer) -> str:
    """Tell how the agent fares, in its world as it is or under each value of `vary`."""
    episode = _episode_of(answer.agent.episode)
    if answer.variations and answer.measured:
        on_average = next(overall(world, answer.measured.agent), "")
        varied = summarise(answer.variations, answer.measured.agent)
        return paragraph(on_average, *varied, _stopped(answer))
    events = [say("runs.event", event=e, step=step) for e, step in episode.events.items()]
    wanted = world.options.episodes or EPISODES
    has_all = answer.measured and answer.measured.agent.episodes >= wanted
    start = way(world, episode.actions[episode.moment - 1 :])
    return paragraph(
        *(overall(world, answer.measured.agent) if answer.measured else ()),
        say("runs.begins", where=_where(answer, episode.moment), way=start),
        say("runs.achieves", events=listed(events)) if events else "",
        ending(episode),
        say("runs.moments_stopped") if has_all and answer.search.stopped else _stopped(answer),
    )


def ending(episode: Episode) -> str:
    """Say how an episode of the agent's own ends, and what it earns."""
    return say("runs.then", outcome=_outcome(episode), value=amount(sum(episode.rewards)))


def agreement(world: RolloutWorld, answer: Answer, step: int) -> str:
    """What the agent does from a step on, for someone who expected just that."""
    own = _episode_of(answer.agent.episode)
    does = way(world, (own.actions or answer.agent.actions)[step - 1 :])
    return paragraph(
        say("runs.as_expected", agent=world.agent_noun, way=does, where=_where(answer, step)),
        ending(own),
    )


def verdict(world: RolloutWorld, answer: Answer) -> str:
    """Word the verdict on an expectation in a simulated environment."""
    difference, expected, own = answer.difference, answer.expected, answer.agent.episode
    if difference is None or expected is None:
        return agreement(world, answer, _episode_of(own).moment)
    yours = _episode_of(expected.episode)
    first = yours.moment - 1
    offset = world.options.at - 1
    planned = expected.actions[first - offset :]
    if expected.plan and expected.plan.forever and len(set(planned)) == 1:
        wanted = say("runs.to_the_end", action=world.actions.phrase(planned[0]))
    else:
        wanted = way(world, planned)
    choice = say(
        "runs.choice",
        where=_where(answer, yours.moment),
        agent=world.agent_noun,
        own=way(world, answer.agent.actions[first:][: max(len(planned), 1)]),
        yours=wanted,
    )
    evidence = paragraph(*_comparison(answer, yours), *_search(answer))
    return paragraphs(paragraph(choice, _reason(answer)), evidence)


def explanation(world: RolloutWorld, answer: Answer, found: Explanation) -> str:
    """Word one explanation from runs."""
    if answer.versus:
        return versus_wording.explanation(found)
    facts = listed([say("that", fact=belief.fact) for belief in found.transforms])
    belief = listed([belief.without for belief in found.transforms])
    outcome, measured = _outcome(found.episode), found.measured
    if measured is None or measured.expected is None:
        return paragraph(
            say("missed", facts=facts), say("runs.works", belief=belief, outcome=outcome)
        )
    yours, own = measured.expected.return_, measured.agent.return_
    if measured.gain and measured.gain[0] > 0 and not answer.caveats.grid_points:
        form = "better"
    else:
        form = "as_good" if yours == own and measured.agent.is_certain else "near"
    would = say(f"runs.would_be.{form}", belief=belief)
    has_outcome = found.episode and (found.episode.ending or found.episode.success is not None)
    reason = say("runs.and_so", would=would, outcome=outcome) if has_outcome else f"{would}."
    figures = say(
        "runs.there" if measured.agent.is_certain else "runs.there_on_average",
        **_pair(yours, own),
        runs=measured.agent.episodes,
    )
    return paragraphs(
        paragraph(say("missed", facts=facts), reason),
        paragraph(figures, "" if answer.caveats.solver else _shown(world, found)),
    )


def way(world: RolloutWorld, actions: Sequence[str]) -> str:
    """The start of some actions in words. Continuous ones are not listed one by one."""
    runs = [
        (said, len(list(run)))
        for said, run in groupby(world.actions.phrase(e) for e in actions[:10_000])
    ]
    told = runs[: _RUNS_TOLD if world.model.actions or len(runs) <= _RUNS_TOLD else 1]
    parts = [
        said if times == 1 else say("runs.for", action=said, steps=steps(times))
        for said, times in told
    ]
    return say("runs.then_comma").join(parts)


def overall(world: RolloutWorld, measured: Measurement) -> Iterator[str]:
    """The sentences on how an agent fares over its episodes."""
    if measured.interval is None:
        return
    low, high = measured.interval
    yield say(
        "runs.overall" if amount(low) != amount(high) else "runs.always",
        agent=world.agent_noun,
        runs=f"{measured.episodes:,}",
        value=amount(measured.return_),
        span=span(measured.interval),
    )
    if world.simulator.leaks:  # A seed does not bring an episode back.
        if measured.success is not None:
            yield say("runs.share_succeeds", share=f"{measured.success:.0%}")
        return
    if measured.success is None:
        if measured.worst and amount(low) != amount(high):
            yield say("runs.worst", value=amount(measured.worst[0]), seed=measured.worst[1])
        return
    failed = measured.episodes - round(measured.success * measured.episodes)
    if failed in (0, measured.episodes):
        yield say("runs.all_fail" if failed else "runs.all_succeed")
    else:
        seeds = listed([str(seed) for seed in measured.failures])
        form = "runs.some_fail" if failed == len(measured.failures) else "runs.many_fail"
        form = "runs.one_fails" if failed == 1 else form
        yield say(form, count=count(failed), seeds=seeds)
    if failed and world.described.has_goal:
        late = round(measured.late_failures * measured.episodes)
        ways = {
            say("runs.time_is_up"): late,
            world.described.failure or say("runs.fail"): failed - late,
        }
        parts = [say("runs.in_some", event=e, count=count(n)) for e, n in ways.items() if n > 0]
        yield say("runs.failures", ways=listed(parts))


def _comparison(answer: Answer, yours: Episode) -> Iterator[str]:
    own, measured = _episode_of(answer.agent.episode), answer.measured
    if yours.forbidden:
        return
    returns = _pair(sum(yours.rewards), sum(own.rewards))
    if own.ending is None and yours.ending is None and own.success is None:
        both = say("runs.both_last", steps=steps(own.steps), **returns)
    else:
        both = say("runs.both", own_outcome=_outcome(own), outcome=_outcome(yours), **returns)
    is_one_of_many = measured and any(side.varies for side in measured.sides)
    if answer.verdict is Verdict.EXPLAINED:
        yield say("runs.as_things_are")
    if measured and measured.expected:
        yield from _on_average(answer, measured, measured.expected)
    yield f"{say('runs.in_that_episode')} {both}" if is_one_of_many else both
    if missed := [event for event in own.events if event not in yours.events]:
        yield say("runs.never", events=listed(missed, "or"))


def _on_average(answer: Answer, measured: Measured, yours: Measurement) -> Iterator[str]:
    own, gain = measured.agent, yours.return_ - measured.agent.return_
    if measured.gain and (own.varies or yours.varies):
        low, high = map(amount, measured.gain)
        form = "again_like" if answer.caveats.basis is Basis.LIKE_MOMENTS else "again"
        yield say(
            "runs.again_unpaired" if answer.caveats.unrepeatable else f"runs.{form}",
            hidden=_hidden(answer),
            runs=f"{own.episodes:,}",
            gap=say("runs.gap", span=span(measured.gain)) if low != high else say("runs.same_gap"),
            **_pair(yours.return_, own.return_),
        )
    terms = yours.terms_beside(own)
    gaps = {name: new - usual for name, (new, usual) in terms.items()}
    name = max(gaps, key=lambda term: gaps[term] * gain, default=None)
    is_clear = answer.verdict not in (Verdict.TOO_CLOSE, Verdict.EQUALLY_GOOD)
    if name and gain and is_clear and gaps[name] / gain > _MAIN_SHARE:
        yield say("runs.main_term", name=name, **_pair(*terms[name]))
    if (difference := answer.difference) and difference.expected_value is not None:
        compared = _pair(difference.expected_value, difference.agent_value)
        if (difference.expected_value - difference.agent_value) * gain <= 0 and is_clear:
            yield say("runs.discounted", **compared)


def _reason(answer: Answer) -> str:
    """Give the verdict in words, which comes before its evidence."""
    rating = answer.difference.rating if answer.difference else Rating.TIE
    yours = answer.expected.episode if answer.expected else None
    forbidden = say("runs.forbidden", step=yours.forbidden) if yours and yours.forbidden else ""
    if answer.verdict is Verdict.EXPLAINED:
        return paragraph(forbidden or say("runs.worse"), answer.explanations[0].text)
    if answer.caveats.basis is Basis.ONE_EPISODE:
        return say("runs.one_episode", hidden=_hidden(answer))
    if answer.caveats.basis is Basis.NEAR_THE_END:
        return say("runs.near_the_end")
    is_better = answer.verdict is Verdict.AGENT_SUBOPTIMAL
    return forbidden or say("runs.better" if is_better else f"runs.{rating}")


def _search(answer: Answer) -> Iterator[str]:
    """Say why no explanation is given."""
    rating = answer.difference.rating if answer.difference else Rating.TIE
    gain = answer.measured.gain if answer.measured else None
    if answer.verdict is Verdict.EXPLAINED:
        return
    if rating is not Rating.WORSE or answer.verdict is Verdict.AGENT_SUBOPTIMAL:
        is_narrow = rating is Rating.TOO_CLOSE and gain and gain[0] * gain[1] > 0
        if is_narrow and answer.caveats.basis in (Basis.SAME_MOMENT, Basis.LIKE_MOMENTS):
            yield say("runs.narrowly")
        yield _stopped(answer)
    elif answer.search.stopped:
        yield say("stopped")
    elif answer.search.parameters:
        yield say("runs.unexplained", nouns=listed(answer.search.parameters, "or"))
    else:
        yield say("runs.nothing_to_change")


def _hidden(answer: Answer) -> str:
    names = answer.caveats.hidden
    return say("runs.hidden_in", names=quoted(names)) if names else ""


def _shown(world: RolloutWorld, found: Explanation) -> str:
    """Which of two things was shown: that the way would work, or that the agent would take it."""
    tuning = found.tuning
    if tuning is None:
        return say("runs.shown.by_runs")
    form = "confirmed" if tuning.confirms else "control_too" if tuning.controls else "unmoved"
    return say(
        f"runs.shown.{form}",
        agent=world.agent_noun,
        steps=f"{tuning.steps:,}",
        runs=count(tuning.runs),
    )


def _moment(world: RolloutWorld, moment: Moment) -> str:
    other = way(world, parse_plan(world, moment.plan).actions)
    effect = say(
        "runs.costs" if moment.loss > 0 else "runs.gains", amount=amount(abs(moment.loss))
    )
    words = {"step": moment.step, "own": world.actions.phrase(moment.action), "other": other}
    text = say("runs.moment", effect=effect, **words)
    return paragraph(text, say("runs.moment_ends", event=moment.ending) if moment.ending else "")


def _stopped(answer: Answer) -> str:
    return say("runs.stopped") if answer.search.stopped else ""


def _where(answer: Answer, step: int) -> str:
    seed = _episode_of(answer.agent.episode).seed
    return say("runs.where" if step > 1 else "runs.where_first", step=step, seed=seed)


def _pair(yours: float, own: float) -> dict[str, str]:
    shown = amount(yours), amount(own)
    shown = apart(yours, own) if shown[0] == shown[1] and abs(yours - own) > 1e-9 else shown
    return {"yours": shown[0], "own": shown[1]}


def _outcome(episode: Episode | None) -> str:
    episode = _episode_of(episode)
    form = "ends" if episode.ending else "runs_out" if episode.success is False else "lasts"
    form = "lasts_one" if form == "lasts" and episode.steps == 1 else form
    return say(f"runs.outcome.{form}", event=episode.ending, steps=steps(episode.steps))


def _episode_of(episode: Episode | None) -> Episode:
    if episode is None:
        raise ValueError("An evaluator that gives the agent's episode must give all the others.")
    return episode
