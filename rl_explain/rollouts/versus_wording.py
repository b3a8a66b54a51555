"""The wording for a comparison with another agent, or with another setting."""

from collections.abc import Iterator

from howcome.rl_explain.answer import Answer, Explanation, Measured, Rating, Verdict, Versus
from howcome.rl_explain.phrases import amount, listed, paragraph, paragraphs, say, span
from howcome.rl_explain.rollouts.input_wording import condition
from howcome.rl_explain.worlds.gym.world import RolloutWorld


def comparison(world: RolloutWorld, answer: Answer, versus: Versus) -> str:
    """Say who earns more, in which term, where the two part, and what would turn it round."""
    if answer.measured is None:
        raise ValueError("A comparison rests on runs of both sides.")
    rating = answer.difference.rating if answer.difference else "same"
    rival = (
        say("versus.setting", setting=versus.setting) if versus.setting else say("versus.other")
    )
    words = {"agent": world.agent_noun, "rival": rival}
    return paragraphs(
        paragraph(say(f"versus.{rating}", **words), *_returns(answer.measured, words)),
        paragraph(*_parting(world, answer, versus, words)),
        paragraph(*_search(answer, versus)),
    )


def explanation(found: Explanation) -> str:
    """Say under which change the other agent would be the better, or about as good."""
    measured = found.measured
    if measured is None or measured.expected is None:
        raise ValueError("An explanation of a comparison rests on runs of both sides.")
    return say(
        "versus.overtakes" if measured.gain and measured.gain[0] > 0 else "versus.catches_up",
        belief=listed([belief.without for belief in found.transforms]),
        own=amount(measured.agent.return_),
        theirs=amount(measured.expected.return_),
        runs=measured.agent.episodes,
    )


def _returns(measured: Measured, words: dict[str, str]) -> Iterator[str]:
    own, theirs = measured.sides
    figures = {"own": amount(own.return_), "theirs": amount(theirs.return_)}
    yield say("versus.returns", runs=f"{own.episodes:,}", **figures, **words)
    if measured.gain and amount(measured.gain[0]) != amount(measured.gain[1]):
        yield say("versus.gap", span=span(measured.gain))
    if own.success != theirs.success:
        yield say(
            "versus.success", own=f"{own.success or 0:.0%}", theirs=f"{theirs.success or 0:.0%}"
        )
    gain = theirs.return_ - own.return_
    terms = own.terms_beside(theirs)
    gaps = {name: other - value for name, (value, other) in terms.items()}
    name = max(gaps, key=lambda term: gaps[term] * gain, default=None)
    if (
        name
        and measured.gain
        and measured.gain[0] * measured.gain[1] > 0
        and gaps[name] * gain > 0
    ):
        figures = {"own": amount(terms[name][0]), "theirs": amount(terms[name][1])}
        yield say("versus.term", name=name, **figures)


def _parting(
    world: RolloutWorld, answer: Answer, versus: Versus, words: dict[str, str]
) -> Iterator[str]:
    if (difference := answer.difference) is None:
        return
    if versus.step is None:
        yield say("versus.never_part", seed=world.options.seed)
    else:
        own, theirs = map(world.actions.phrase, (difference.instead[0], difference.action))
        where = {"step": versus.step, "seed": world.options.seed}
        yield say("versus.part", own=own, theirs=theirs, **where, **words)
    if versus.disagreement:
        yield say("versus.disagree", share=f"{versus.disagreement:.0%}")
    if sign := versus.sign:
        shares = {"share": f"{sign.share:.0%}", "others": f"{sign.others:.0%}"}
        yield say("versus.sign", condition=condition(sign), **shares)


def _search(answer: Answer, versus: Versus) -> Iterator[str]:
    is_worse = answer.difference and answer.difference.rating is Rating.WORSE
    if answer.verdict is Verdict.EXPLAINED:
        yield answer.explanations[0].text
    elif answer.search.stopped:
        yield say("stopped")
    elif is_worse and not versus.setting:
        yield say("versus.unexplained")
