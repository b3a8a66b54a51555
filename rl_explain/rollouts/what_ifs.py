"""The wording for the values of `vary`."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from howcome.rl_explain.answer import Measurement, Rating, Variation
from howcome.rl_explain.phrases import amount, say, span

_MOST_SENTENCES = 3
_MAIN_SHARE = 0.5


def variation_text(variation: Variation) -> str:
    """Say what the agent earns under one value."""
    measured = variation.measurement
    is_clear = variation.rating in (Rating.BETTER, Rating.WORSE)
    form = "same" if variation.gain == (0, 0) else variation.rating if is_clear else "unclear"
    interval = say("runs.interval", span=span(measured.interval)) if measured.interval else ""
    return say(
        f"runs.varied.{form}",
        belief=belief_of(variation),
        value=f"{amount(measured.return_)} {interval if measured.varies else ''}".strip(),
    )


def belief_of(variation: Variation) -> str:
    """Word what was changed as a clause after "if", with the switch if one was needed."""
    switched = say("parameter.switched", setting=variation.switch)
    belief = variation.belief.without
    return (
        say("and", most=switched, last=belief)
        if variation.switch and belief != switched
        else belief
    )


def summarise(variations: Sequence[Variation], own: Measurement) -> Iterator[str]:
    """Tell a few values one by one. Of many, tell the extremes; the table has the rest."""
    idle = {one.belief.subject for one in variations if not one.switch}
    idle -= {one.belief.subject for one in variations if not one.switch and one.gain != (0, 0)}
    switches = {one.belief.subject: one.switch for one in variations if one.switch}
    told = [one for one in variations if one.switch or one.belief.subject not in idle]
    plain = (one for one in variations if not one.switch)
    for name, tried in groupby(plain, lambda one: one.belief.subject):
        if name in idle:
            form = "switched_off" if name in switches else "no_effect"
            belief = belief_of([*tried][-1])
            yield say(f"runs.varied.{form}", name=name, belief=belief, switch=switches.get(name))
    if len(told) > _MOST_SENTENCES:
        by_return = sorted(told, key=lambda one: one.measurement.return_)
        told = [by_return[-1], by_return[0]]
        yield say("runs.varied.extremes")
    for variation in told:
        yield variation.text
        yield from _paired(variation, own)
    if told:
        yield _main_term(
            max(told, key=lambda one: abs(one.measurement.return_ - own.return_)), own
        )
        yield say("runs.as_it_is")


def _paired(variation: Variation, own: Measurement) -> Iterator[str]:
    """Give the reason why a difference is clear, if the two intervals do not show it."""
    changed, usual, gain = variation.measurement.interval, own.interval, variation.gain
    is_clear = variation.rating in (Rating.BETTER, Rating.WORSE)
    if (
        is_clear
        and changed
        and usual
        and gain
        and changed[0] <= usual[1]
        and usual[0] <= changed[1]
    ):
        low, high = map(amount, gain)
        yield say("runs.varied.paired", change=low if low == high else span(gain))


def _main_term(variation: Variation, own: Measurement) -> str:
    changed = variation.measurement
    gain = changed.return_ - own.return_
    terms = changed.terms_beside(own)
    gaps = {name: new - usual for name, (new, usual) in terms.items()}
    name = max(gaps, key=lambda term: gaps[term] * gain, default=None)
    is_clear = variation.rating in (Rating.BETTER, Rating.WORSE)
    if not (name and is_clear and gaps[name] / gain > _MAIN_SHARE):
        return ""
    figures = {"changed": amount(terms[name][0]), "usual": amount(terms[name][1])}
    return say("runs.varied.main_term", name=name, value=amount(changed.return_), **figures)
