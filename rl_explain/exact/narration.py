"""The texts of an answer about a solved model, made from its data and the world."""

from collections.abc import Iterator
from dataclasses import replace

from howcome.rl_explain.answer import Answer, Caveats, Surprise
from howcome.rl_explain.exact import wording
from howcome.rl_explain.model.world import World
from howcome.rl_explain.observer import paths
from howcome.rl_explain.phrases import apart, count, number, paragraph, paragraphs, say
from howcome.rl_explain.render.diagnoses import worded

_SELDOM = 0.25


def narrate(world: World, answer: Answer) -> Answer:
    """The answer with every text written anew."""
    answer = replace(
        answer,
        explanations=tuple(
            replace(explanation, text=wording.explanation(world, answer, explanation))
            for explanation in answer.explanations
        ),
        surprises=tuple(
            replace(surprise, text=_surprise(world, surprise)) for surprise in answer.surprises
        ),
        diagnoses=worded(world, answer),
    )
    gist = wording.verdict(world, answer) if answer.verdict else wording.tour(world, answer)
    findings = answer.findings or ("" if answer.verdict else _standing(world, answer))
    return replace(answer, text=paragraphs(findings, paragraph(gist, remarks(world, answer))))


def remarks(world: World, answer: Answer) -> str:
    """Say what holds whichever explanation is given: the agent's losses, and the limits."""
    return paragraph(
        *_on_training(answer),
        *_on_faults(world, answer),
        *_on_model(world, answer.caveats),
    )


def _standing(world: World, answer: Answer) -> str:
    """Say how the user's own agent stands, if no fault has been named."""
    loss, measured = answer.faults.loss, answer.measured
    if loss and _leads_with_loss(answer):
        own, best = (world.model.named[name].phrase for name in loss.choices)
        where = paths.in_state(world, loss.states[0]) or say("at_the_start")
        return say("checkup.loses", where=where, own=own, best=best)
    if not answer.faults.is_best:
        return ""
    success = measured.agent.success if measured else None
    if success is not None and success < _SELDOM:
        return say("checkup.best_fails", share=f"{success:.0%}")
    return say("checkup.best")


def _leads_with_loss(answer: Answer) -> bool:
    loss = answer.faults.loss
    return bool(loss and loss.choices and answer.measured and not answer.verdict)


def _surprise(world: World, surprise: Surprise) -> str:
    text = say(
        "surprise",
        where=paths.at_step(world, surprise.step - 1, surprise.state),
        own=world.model.named[surprise.action].phrase,
        tempting=world.model.named[surprise.tempting].phrase,
        fact=surprise.belief.fact,
    )
    return paragraph(text)


def _on_training(answer: Answer) -> Iterator[str]:
    if answer.caveats.half_trained:
        yield say("half_trained")
    if answer.faults.seed_alone:
        yield say("seed_alone")
    if answer.caveats.quorum:
        quorum, runs = map(count, answer.caveats.quorum)
        yield say("retrained", quorum=quorum, runs=runs)
    if answer.caveats.stand_in:
        yield say("stand_in")


def _on_faults(world: World, answer: Answer) -> Iterator[str]:
    faults, value, actions = answer.faults, answer.agent.value, world.model.named
    if (tie := faults.tie) and (answer.verdict or faults.blank):
        yield say("diagnosis.tie", count=count(tie.count), action=actions[tie.action].phrase)
    if (loss := faults.loss) and value is not None:
        places = [paths.in_state(world, state) or say("at_the_start") for state in loss.states]
        own, best = apart(value, loss.best)
        is_told = answer.diagnoses or (_leads_with_loss(answer) and len(places) == 1)
        template = "diagnosis.lost.in_all" if is_told else "diagnosis.lost"
        yield say(template, own=own, best=best, where="; ".join(places))
    if (sampling := faults.sampling) and value is not None:
        yield say("diagnosis.sampled", greedy=number(value), sampled=number(sampling.value))
        if sampling.chance is not None and answer.difference:
            action = actions[answer.difference.action].phrase
            yield say("diagnosis.sampled_here", action=action, chance=f"{sampling.chance:.0%}")


def _on_model(world: World, caveats: Caveats) -> Iterator[str]:
    if coverage := caveats.coverage:
        yield say(
            "gym.not_covered" if coverage.untried else "gym.coverage",
            total=f"{coverage.total:,}",
            least=f"{coverage.least:,}",
            typical=f"{coverage.median:,.0f}",
            missing=count(coverage.untried),
        )
    yield from world.origin.notes if world.origin else ()
