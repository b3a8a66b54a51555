"""`howcome assign` and `results`: giving people a topic, and seeing who has learnt it."""

from dataclasses import asdict
from datetime import datetime
from typing import TYPE_CHECKING, Annotated

import typer
from rich.table import Table
from rich.text import Text

from howcome.cli.console import BAD_INPUT, JsonFlag, err, exit_on, out, print_json
from howcome.cli.session import read_settings

if TYPE_CHECKING:
    from howcome.explainer import Topic
    from howcome.service.reports.results import Results
    from howcome.service.state.turn_store import TurnStore

QUESTIONS_SHOWN = 10

TopicName = Annotated[str, typer.Argument(help="The name of a topic.")]
Names = Annotated[list[str], typer.Argument(help="The people, named as in `howcome invite`.")]


def assign(
    topic: TopicName,
    names: Names,
    due: Annotated[
        datetime | None, typer.Option(formats=["%Y-%m-%d"], help="The last day to pass.")
    ] = None,
    pass_mark: Annotated[
        int, typer.Option("--pass", min=1, max=100, help="The percentage that passes.")
    ] = 80,
    as_json: JsonFlag = False,
) -> None:
    """Give people a topic, with a test to pass. Assign it again to change the date or the mark."""
    from howcome.bot.channels.web.settings import read_openid_settings
    from howcome.service.state import assignments

    openid = read_openid_settings()
    found, store = _open(topic)
    with exit_on(ValueError, code=BAD_INPUT):
        uninvited = assignments.assign(store, found, names, pass_mark, due.date() if due else None)
    if openid:
        uninvited = [name for name in uninvited if not openid.admits(name)]
    if uninvited:
        err.print(f"Still to be invited: {', '.join(uninvited)}", style="yellow", soft_wrap=True)
    if as_json:
        print_json({"topic": found.id, "people": names, "uninvited": uninvited})
    else:
        out.print(f"Assigned {found.title} to {', '.join(names)}.", soft_wrap=True)


def unassign(topic: TopicName, names: Names, as_json: JsonFlag = False) -> None:
    """Take an assignment back. The people's progress and tests are kept."""
    from howcome.service.state.invitations import member_name

    found, store = _open(topic)
    with exit_on(ValueError, code=BAD_INPUT):
        stored = list(map(member_name, names))
        having = {record.assignment.name for record in store.assignments.of_topic(found.id)}
        if others := [name for name in stored if name not in having]:
            raise ValueError(f"{found.title} is not assigned to {', '.join(others)}.")
    store.assignments.withdraw(found.id, stored)
    if as_json:
        print_json({"topic": found.id, "people": names})
    else:
        out.print(f"{found.title} is no longer assigned to {', '.join(names)}.", soft_wrap=True)


def results(
    topic: TopicName,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print a row for each person.")] = False,
    questions: Annotated[
        bool, typer.Option("--questions", help="With --csv, a row for each question instead.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Show who has passed an assigned topic, and which questions were missed."""
    from howcome.service.reports.results import people_csv, questions_csv, results_of

    if as_csv and as_json:
        raise typer.BadParameter("choose either --json or --csv")
    if questions and not as_csv:
        raise typer.BadParameter("--questions goes with --csv")
    found = results_of(*_open(topic))
    if as_json:
        print_json(asdict(found))
    elif as_csv:
        typer.echo(questions_csv(found) if questions else people_csv(found), nl=False)
    elif found.people:
        _show(found)
    else:
        out.print(f"{found.title} is assigned to nobody. See `howcome assign --help`.")


def _open(topic: str) -> tuple["Topic", "TurnStore"]:
    from howcome.service.catalogue.library import Library
    from howcome.service.state.turn_store import TurnStore

    settings = read_settings()
    with exit_on(ValueError, code=BAD_INPUT):
        return Library(settings.home).named(topic), TurnStore(settings)


def _show(found: "Results") -> None:
    out.print(f"{found.title}, edition {found.edition}", style="bold")
    table = Table("name", "status", "score", "gain", "date", "edition", "mark", "due", box=None)
    for person in found.people:
        status = person.status.replace("_", " ") + ", overdue" * person.overdue
        if person.changed:
            status += f", {person.changed} changed since"
        if person.failed_update is not None:
            status += f", failed the changes with {person.failed_update}%"
        if person.unjudged:
            status += f", {person.unjudged} not judged"
        cells = person.name, status, person.score, person.gain, person.date, person.edition
        row = (*cells, person.pass_mark, person.due)
        table.add_row(*(Text("" if cell is None else str(cell)) for cell in row))
    out.print(table)
    if missed := [question for question in found.questions if question.missed]:
        out.print("\nMissed most", style="bold")
    for question in missed[:QUESTIONS_SHOWN]:
        earlier = "" if question.current else " (earlier edition)"
        line = f"{question.missed:>4} of {question.asked}  {question.prompt}{earlier}"
        out.print(line, soft_wrap=True)
