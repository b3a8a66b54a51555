"""The wording for what an agent looks at, and for how its episodes end."""

from collections.abc import Iterator, Sequence

from howcome.rl_explain.answer import Ending, Importance, Observed, Threshold, Tree
from howcome.rl_explain.phrases import amount, count, listed, number, paragraph, say
from howcome.rl_explain.rollouts.success import USUAL_KEYS

_INPUTS_TOLD, _VALUES_TOLD, _ENDINGS_TOLD = 3, 8, 4


def reliance(inputs: Sequence[Importance]) -> str:
    """Say which inputs the return clearly depends on, and which it does not depend on at all."""
    if not inputs:
        return ""
    clear = [one for one in inputs if one.interval[0] > 0][:_INPUTS_TOLD]
    if not clear:
        return say("inputs.none")
    losses = [say("inputs.loss", name=one.name, loss=amount(one.loss)) for one in clear]
    idle = [one.name for one in inputs if one.interval == (0, 0)]
    if len(idle) > _INPUTS_TOLD:
        idle = [say("inputs.several", count=count(len(idle)))]
    return paragraph(
        say("inputs.relies", name=clear[0].name, losses=listed(losses)),
        say("inputs.idle", names=listed(idle, "or")) if idle else "",
    )


def rules(tree: Tree | None) -> str:
    """List the rules of a tree that mimics the agent, with its return."""
    if tree is None:
        return ""
    figures = {"value": amount(tree.return_), "own": amount(tree.agent_return)}
    lead = say("tree.found", episodes=tree.episodes, **figures)
    return "\n".join([lead, *(f"- {rule}" for rule in tree.rules)])


def observation(observed: Observed | None, how: str) -> str:
    """Say what the agent saw, and what would have made it choose otherwise, as `how` tells."""
    if observed is None:
        return ""
    turning = [change.name for change in observed.changes]
    names = list(observed.values)
    if len(names) > _VALUES_TOLD:
        names = list(dict.fromkeys([*turning, *names]))[:_VALUES_TOLD]
    values = [say("runs.figure", name=name, value=_value(observed.values[name])) for name in names]
    if more := len(observed.values) - len(names):
        values.append(say("more", count=more))
    saw = say("inputs.saw", step=observed.step, values=listed(values))
    if not observed.changes:
        return paragraph(saw, say("inputs.no_turn", how=how) if observed.searched else "")
    change = observed.changes[0]
    return paragraph(saw, say("inputs.turn", name=change.name, value=_value(change.to), how=how))


def endings(groups: Sequence[Ending]) -> str:
    """Tell the ways in which episodes end, unless they all end alike with nothing to note."""
    if len(groups) < 2 and not any(_labels(group) for group in groups):
        return ""
    return paragraph(*_endings(groups))


def how_it_ends(group: Ending) -> str:
    """Say what the episodes of a group do at their end, in words that follow "it"."""
    outcome = {None: "", True: ".success", False: ".failure"}[group.success]
    how = say(
        f"endings.terminated{outcome}" if group.ending == "terminated" else "endings.truncated"
    )
    labels = _labels(group)
    return say("endings.labels", how=how, labels=listed(labels)) if labels else how


def condition(sign: Threshold) -> str:
    """Word a threshold as a clause."""
    return say(f"split.{sign.side}", name=sign.name, value=_value(sign.value))


def _endings(groups: Sequence[Ending]) -> Iterator[str]:
    total = sum(group.episodes for group in groups)
    worst = min(groups, key=lambda group: group.return_)
    for group in groups[:_ENDINGS_TOLD]:
        yield say(
            "endings.group",
            count=group.episodes,
            total=total,
            how=how_it_ends(group),
            steps=round(group.steps),
            value=amount(group.return_),
        )
        if group.sign and (group is worst or group.success is False):
            shares = {"share": f"{group.sign.share:.0%}", "others": f"{group.sign.others:.0%}"}
            yield say("endings.sign", condition=condition(group.sign), **shares)


def _labels(group: Ending) -> list[str]:
    return [
        say("runs.label", label=key if value is True else f"{key}: {value}")
        for key, value in group.info.items()
        if value and key not in USUAL_KEYS
    ]


def _value(value: float) -> str:
    return number(round(value, 6))
