"""Rewards that teach the wrong thing, or nothing at all."""

from collections.abc import Iterator

from howcome.rl_explain.actors.pretrained.agent import is_rule
from howcome.rl_explain.answer import Diagnosis, DiagnosisKind, Evident
from howcome.rl_explain.phrases import amount, say
from howcome.rl_explain.rollouts.experiments import Experiments, mean_return

_SELDOM = 0.25


def failure_pays(experiments: Experiments) -> Iterator[Diagnosis]:
    """Name a reward under which the agent earns more by going on than by any success seen."""
    evaluator = experiments.evaluator
    if not (evidence := paid_failures(experiments)):
        return
    best = experiments.best_constant
    others = experiments.constant(best, experiments.seeds(len(evaluator.episodes))) if best else []
    seen = [*evaluator.episodes, *experiments.random_episodes, *others]
    successes = [run for run in seen if run.success and run.terminated]
    failures = [run for run in evaluator.episodes if not run.success]
    is_longer = any(run.steps < evaluator.overall.steps.mean for run in successes)
    if is_longer and mean_return(failures) > max(run.return_ for run in successes):
        evidence["success"] = mean_return(successes)
        yield Diagnosis(DiagnosisKind.REWARD_LOOP, "failure_pays", evidence)


def paid_failures(experiments: Experiments) -> dict[str, Evident]:
    """Give what its failures earn, if it seldom succeeds and is paid until the time is up."""
    overall = experiments.evaluator.overall
    failed = mean_return([run for run in experiments.evaluator.episodes if not run.success])
    if overall.success is None or overall.success >= _SELDOM or overall.timeouts.mean < 1 / 2:
        return {}
    if failed <= max(0, experiments.random.returns.interval()[1]):
        return {}
    terms, term = overall.measurement().terms, ""
    if (name := max(terms, key=terms.__getitem__, default=None)) and terms[name] > 0:
        term = " " + say("runs.best_term", name=name, own=amount(terms[name]))
    return {"own": failed, "random": experiments.random.returns.mean, "term": term}


def sparse_reward(experiments: Experiments) -> Iterator[Diagnosis]:
    """Name a task in which neither a trained agent nor random actions ever meet another reward."""
    evaluator, world = experiments.evaluator, experiments.world
    rewards = {*world.simulator.probe.rewards, *evaluator.own.track.rewards}
    seen = [*evaluator.episodes, *experiments.random_episodes]
    if is_rule(evaluator.question.actor) or len(rewards) > 1:
        return
    if len({(run.return_, run.steps) for run in seen}) == 1 and not seen[0].success:
        evidence: dict[str, Evident] = {
            "reward": rewards.pop(),
            "steps": f"{sum(run.steps for run in experiments.random_episodes):,}",
        }
        yield Diagnosis(DiagnosisKind.SPARSE_REWARD, "run", evidence)
