"""How well an agent does, and whether some other runs are those of a working one."""

from collections.abc import Sequence

from howcome.rl_explain.answer import Evident
from howcome.rl_explain.rollouts.branch import Rollout
from howcome.rl_explain.rollouts.estimates import Tally
from howcome.rl_explain.rollouts.experiments import Experiments, gain, mean_return, success_rate

SCREENING_SEEDS, CONFIRMING_SEEDS = 5, 15
LEVEL = 0.995  # 98% for four finalists together
NEARLY_ALWAYS = 0.9

_MOSTLY = 0.5
_MORE_SUCCESSES = 0.7
_KEPT = 0.5
"""A faulty agent has at most this share of the mended one's lead over a blind agent."""
_NEAR_THE_CEILING = 0.75
_NOTABLE = 0.15  # of that lead
_CHEAPER = 0.5  # of a return that is all costs
_CUT_SHORT = 0.25  # of the episodes


def fresh_seeds(experiments: Experiments) -> range:
    """Give seeds that have had no part in choosing a correction."""
    return experiments.seeds(CONFIRMING_SEEDS, skip=SCREENING_SEEDS)


def blind_return(experiments: Experiments, seeds: Sequence[int]) -> float:
    """Give the return of the better of random actions and the constant ones tried."""
    best = experiments.best_constant
    constant = experiments.constant(best, seeds) if best else []
    return max(experiments.random.returns.mean, mean_return(constant))


def does_well(experiments: Experiments) -> bool:
    """Tell whether it nearly always succeeds, or earns about as much as there is to earn."""
    return _is_solved(experiments, experiments.evaluator.overall)


def solves(experiments: Experiments, runs: Sequence[Rollout]) -> bool:
    """Tell the same of some other runs. It is false where nothing says how much can be earned."""
    return _is_solved(experiments, Tally(experiments.world.terms, runs))


def _is_solved(experiments: Experiments, overall: Tally) -> bool:
    world = experiments.world
    own, probe = overall.returns.mean, world.simulator.probe
    threshold = getattr(world.simulator.env.unwrapped.spec, "reward_threshold", None)
    if threshold is not None and own >= threshold:
        return True
    if overall.success is not None:
        return overall.success >= NEARLY_ALWAYS
    dearest = max(0.0, *experiments.evaluator.own.track.rewards, *probe.rewards)
    limit = world.origin.time_limit if world.origin else None
    lasts_as_long = not overall.steps.deviation and overall.steps.mean >= max(probe.lengths)
    ceiling = dearest * (limit or (overall.steps.mean if lasts_as_long else world.longest_episode))
    blind = blind_return(experiments, experiments.seeds(SCREENING_SEEDS))
    return max(blind, 0) < own <= ceiling and own - blind > _NEAR_THE_CEILING * (ceiling - blind)


def does_poorly(experiments: Experiments) -> bool:
    """Tell whether it often fails or is cut short, or is not clearly ahead of a blind agent."""
    overall = experiments.evaluator.overall
    if does_well(experiments):
        return False
    if overall.success is not None or is_cut_short(experiments):
        return True
    seeds = experiments.seeds(CONFIRMING_SEEDS)
    best = experiments.best_constant
    constant = experiments.constant(best, seeds) if best else []
    if constant and gain(constant, experiments.own(seeds))[0] <= 0:
        return True
    return overall.returns.interval()[0] <= experiments.random.returns.mean


def is_cut_short(experiments: Experiments) -> bool:
    """Tell whether its episodes often end early, where lasting longer earns more."""
    episodes, world = experiments.evaluator.episodes, experiments.world
    longest = max(episodes, key=lambda run: run.steps)
    limit = (world.origin.time_limit if world.origin else None) or longest.steps
    early = [run for run in episodes if run.terminated and run.steps < limit]
    if len(early) < _CUT_SHORT * len(episodes) or world.simulator.probe.pays_for_ending:
        return False
    if len({run.steps for run in episodes}) == 1:
        return False
    *earlier, last = experiments.evaluator.own.track.rewards
    return mean_return(early) < longest.return_ and last <= max(earlier, default=last)


def restores(experiments: Experiments, runs: Sequence[Rollout]) -> bool:
    """Tell whether these runs, on seeds that did not pick them, are those of a working agent."""
    if not improves(experiments, runs):
        return False
    seeds = [run.seed for run in runs]
    own, success = experiments.own(seeds), success_rate(runs)
    if success is not None and success < _MOSTLY:
        return False
    if success is not None and success - (success_rate(own) or 0) >= _MORE_SUCCESSES:
        return True
    blind = blind_return(experiments, seeds)
    return mean_return(own) - blind <= _KEPT * (mean_return(runs) - blind)


def improves(experiments: Experiments, runs: Sequence[Rollout]) -> bool:
    """Tell whether these runs are notably better than the agent's own on their seeds.

    Crossed wires also improve a bad agent by luck, or by making it hold still. So the runs must
    clearly beat random and constant actions too.
    """
    if not runs:
        return False
    seeds = [run.seed for run in runs]
    own, mended = experiments.own(seeds), mean_return(runs)
    if gain(own, runs, LEVEL)[0] <= 0 or mended <= experiments.random.returns.interval(LEVEL)[1]:
        return False
    best = experiments.best_constant
    constant = experiments.constant(best, seeds) if best else []
    if constant and gain(constant, runs)[0] <= 0:
        return False
    return is_notable(mean_return(own), mended, blind_return(experiments, seeds))


def is_notable(own: float, mended: float, blind: float) -> bool:
    """Tell whether a gain is a fair share of the lead over a blind agent, or halves the costs."""
    halves_the_costs = own < 0 and mended >= _CHEAPER * own
    return mended > max(own, blind) and (
        halves_the_costs or mended - own >= _NOTABLE * (mended - blind)
    )


def returns_of(experiments: Experiments, runs: Sequence[Rollout]) -> dict[str, Evident]:
    """Give the return of some runs, and the agent's own on their seeds, as evidence."""
    own = mean_return(experiments.own([run.seed for run in runs]))
    return {"own": own, "mended": mean_return(runs), "episodes": len(runs)}
