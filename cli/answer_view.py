"""An answer about an agent, as the terminal shows it."""

import shlex

from rich.table import Table

from howcome.cli.console import out
from howcome.rl_explain.answer import Moment
from howcome.rl_explain.render.report import Illustrated

_ALTERNATIVES_SHOWN = 5


def print_answer(answer: Illustrated) -> None:
    """Print a why-answer with its drawing and its table."""
    if answer.verdict:
        out.print(answer.verdict.replace("_", " ").capitalize(), style="bold")
    elif answer.world.description:
        out.print(answer.world.description, end="\n\n")
    out.print(answer.text, end="\n\n")
    if drawing := answer.drawing():
        out.print(drawing, end="\n\n", soft_wrap=True)
    _print_evidence(answer)
    _print_list("Where its choice matters most:", list(map(_with_flags, answer.moments)))
    _print_list("What may surprise:", [surprise.text for surprise in answer.surprises])
    _print_alternatives(answer)
    if not answer.search.complete:
        out.print("\nThe search was not complete, so there may be other explanations.")
    if answer.question and not answer.moments:
        out.print(f"\nTo ask, add: --expect {shlex.quote(answer.question)}", soft_wrap=True)


def _with_flags(moment: Moment) -> str:
    return f"{moment.text}\n  To ask, add: --at {moment.step} --expect {shlex.quote(moment.plan)}"


def _print_evidence(answer: Illustrated) -> None:
    table = Table("", box=None, pad_edge=False)
    for title in answer.columns:
        table.add_column(title, justify="right")
    for label, cells in answer.evidence_table():
        table.add_row(label if label[0].isupper() else f"  {label}", *cells)
    out.print(table)
    if answer.expected:
        out.print(answer.valued_how, style="dim")


def _print_alternatives(answer: Illustrated) -> None:
    others = answer.explanations[1:]
    lines = [
        f"{'. '.join(belief.text for belief in explanation.transforms)}." for explanation in others
    ]
    if len(lines) > _ALTERNATIVES_SHOWN:
        lines[_ALTERNATIVES_SHOWN:] = [
            f"{len(lines) - _ALTERNATIVES_SHOWN} more, listed by --json."
        ]
    _print_list("Also fits:", lines)


def _print_list(heading: str, lines: list[str]) -> None:
    if lines:
        out.print("\n".join(["", heading, *(f"- {line}" for line in lines)]))
