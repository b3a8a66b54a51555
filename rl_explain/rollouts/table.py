"""The figures of an answer from runs, side by side."""

from howcome.rl_explain.answer import Answer, Episode
from howcome.rl_explain.phrases import amount, number, say, span
from howcome.rl_explain.rollouts.what_ifs import belief_of


def episodes_of(answer: Answer) -> dict[str, Episode]:
    """By their titles. A way that the action mask forbids is not shown."""
    other = say("versus.title" if answer.versus else "picture.expected")
    sides = {say("picture.actual"): answer.agent, other: answer.expected}
    episodes = {title: side.episode for title, side in sides.items() if side and side.episode}
    return {title: episode for title, episode in episodes.items() if not episode.forbidden}


def as_table(answer: Answer) -> str:
    """Write the table in characters."""
    lines = [
        ["", *columns(answer)],
        *([label, *cells] for label, cells in rows(answer)),
    ]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join(
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in lines
    )


def columns(answer: Answer) -> list[str]:
    """Name the table's columns."""
    if answer.variations:
        return [say("table.return"), say("table.interval")]
    return list(episodes_of(answer))


def rows(answer: Answer) -> list[tuple[str, list[str]]]:
    """List the table's rows, each as a label and a cell for each column."""
    measured = answer.measured
    if measured is None:
        return []
    if answer.variations:
        cases = [(say("table.as_it_is"), measured.agent)]
        cases += ((say("table.if", belief=belief_of(v)), v.measurement) for v in answer.variations)
        return [
            (label, [amount(case.return_), span(case.interval) if case.interval else ""])
            for label, case in cases
        ]
    sides, found = measured.sides, measured.rows(say("table.return"))
    for name in dict.fromkeys(name for side in sides for name in side.terms):
        found.append(
            (say("value_from", noun=name), [amount(side.terms.get(name, 0)) for side in sides])
        )
    if any(side.rest for side in sides):
        label = say("value_from", noun=say("gym.rest_noun"))
        found.append((label, [amount(side.rest) for side in sides]))
    if measured.agent.success is not None:
        found.append((say("table.success"), [f"{side.success or 0:.0%}" for side in sides]))
    return [*found, (say("table.steps"), [number(side.steps) for side in sides])]
