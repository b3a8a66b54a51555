"""An answer about an agent, as the terminal shows it."""

import shlex

from rich.table import Table

from howcome.cli.console import out
from howcome.rl_explain import World
from howcome.rl_explain.answer import Moment
from howcome.rl_explain.render.episodes import episodes_of
from howcome.rl_explain.render.pictures.text import draw_text
from howcome.rl_explain.render.report import Illustrated
from howcome.rl_explain.render.rules import valued_how

_ALTERNATIVES_SHOWN = 5


def print_answer(world: World, answer: Illustrated) -> None:
    if answer.verdict:
        out.print(answer.verdict.replace("_", " ").capitalize(), style="bold")
    elif world.description:
        out.print(world.description, end="\n\n")
    out.print(answer.text, end="\n\n")
    if answer.agent.episode:
        _print_evidence(list(episodes_of(answer)), answer)
        _print_list("Where its choice matters most:", list(map(_with_flags, answer.moments)))
    else:
        traces = answer.ways()
        out.print(draw_text(world, traces), end="\n\n", soft_wrap=True)
        _print_evidence([trace.title for trace in traces], answer)
    _print_list("What may surprise:", [each.text for each in answer.surprises])
    _print_alternatives(answer)
    if not answer.search.complete:
        out.print("\nThe search was not complete, so there may be other explanations.")
    if answer.question and not answer.moments:
        out.print(f"\nTo ask, add: --expect {shlex.quote(answer.question)}", soft_wrap=True)


def _with_flags(moment: Moment) -> str:
    return f"{moment.text}\n  To ask, add: --at {moment.step} --expect {shlex.quote(moment.plan)}"


def _print_evidence(titles: list[str], answer: Illustrated) -> None:
    table = Table("", box=None, pad_edge=False)
    for title in titles:
        table.add_column(title, justify="right")
    for label, cells in answer.evidence_table():
        table.add_row(label if label[0].isupper() else f"  {label}", *cells)
    out.print(table)
    if answer.expected:
        out.print(valued_how(answer), style="dim")


def _print_alternatives(answer: Illustrated) -> None:
    others = answer.explanations[1:]
    lines = [f"{'. '.join(belief.text for belief in each.transforms)}." for each in others]
    if len(lines) > _ALTERNATIVES_SHOWN:
        lines[_ALTERNATIVES_SHOWN:] = [
            f"{len(lines) - _ALTERNATIVES_SHOWN} more, listed by --json."
        ]
    _print_list("Also fits:", lines)


def _print_list(heading: str, lines: list[str]) -> None:
    if lines:
        out.print("\n".join(["", heading, *(f"- {line}" for line in lines)]))
