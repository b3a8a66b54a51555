"""`howcome topic graph`, `preview` and `report`: ways for an author to look at a topic."""

import textwrap
from collections.abc import Sequence
from dataclasses import asdict
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from howcome.cli.console import (
    BAD_INPUT,
    JsonFlag,
    SeedOption,
    err,
    exit_on,
    out,
    print_json,
)
from howcome.cli.output_files import ForceFlag, protect
from howcome.cli.session import read_settings
from howcome.cli.topic_reading import read_file

if TYPE_CHECKING:
    from howcome.explainer import Topic
    from howcome.explainer.simulation.preview import Exchange

PICTURE_SUFFIXES = (".png", ".svg", ".pdf")
# What every file of these commands holds, so that a later run may replace it.
_GRAPH_MARK = "howcome topic graph"
_PAGE_MARK = ": how learners fare</title>"
_TABLE_MARK = '"problem","block","id","text","count","out_of"'

Named = Annotated[str, typer.Argument(help="A topic's name, a file or a folder.")]


def find_topic(name_or_file: str) -> "Topic":
    """Find a topic by its name or its file, or exit with the cause."""
    from howcome.explainer import TopicError
    from howcome.service.catalogue.library import Library

    with exit_on(TopicError, code=BAD_INPUT):
        return Library(read_settings().home).named_or_read(
            name_or_file, lambda file: read_file(file).topic
        )


def graph(
    topic: Named,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", help="A .png, .svg or .pdf.", show_default="NAME-graph.svg"
        ),
    ] = None,
    force: ForceFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Draw the blocks and their prerequisites."""
    from howcome.explainer.authoring.drawing import draw, prerequisites

    if output and output.suffix.lower() not in PICTURE_SUFFIXES:
        raise typer.BadParameter(f"{output} must end in {', '.join(PICTURE_SUFFIXES)}")
    found = find_topic(topic)
    protect(output, force, _GRAPH_MARK)
    output = output or Path(f"{found.id}-graph.svg")
    with exit_on(OSError, code=BAD_INPUT):
        draw(found).savefig(output, metadata={"Creator": _GRAPH_MARK})
    if as_json:
        blocks = [
            {"id": block.id, "title": block.title, "after": list(prerequisites(found, block))}
            for block in found.blocks
        ]
        print_json({"file": str(output), "blocks": blocks})
    else:
        out.print(f"Wrote {output}.", soft_wrap=True)


def preview(
    topic: Named,
    learner: Annotated[
        Literal["quick", "struggling"] | None,
        typer.Option(help="The simulated learner.", show_default="both"),
    ] = None,
    turns: Annotated[int, typer.Option(min=1, help="Stop after so many turns.")] = 200,
    seed: SeedOption = 0,
    as_json: JsonFlag = False,
) -> None:
    """Print the lesson as a quick and a struggling learner, both simulated, would get it."""
    import numpy as np

    from howcome.explainer import Explainer
    from howcome.explainer.simulation.preview import preview as simulated

    explainer = Explainer(find_topic(topic))
    lessons = {
        kind: list(islice(simulated(explainer, kind, np.random.default_rng(seed)), turns))
        for kind in ([learner] if learner else ["quick", "struggling"])
    }
    if as_json:
        print_json({kind: list(map(asdict, lesson)) for kind, lesson in lessons.items()})
        return
    for kind, lesson in lessons.items():
        out.rule(f"A {kind} learner (simulated): {len(lesson)} turns")
        _print_lesson(lesson)


def report(
    topic: Annotated[str, typer.Argument(help="A topic's name.")],
    html: Annotated[
        Path | None, typer.Option(help="The page.", show_default="NAME-report.html")
    ] = None,
    csv: Annotated[
        Path | None, typer.Option(help="The table.", show_default="NAME-report.csv")
    ] = None,
    force: ForceFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Show where learners get stuck, which questions they fail, and what they asked in vain."""
    from howcome.explainer import TopicError
    from howcome.service.catalogue.library import Library
    from howcome.service.reports.topic_report import as_csv, as_html, report_on
    from howcome.service.state.person_store import PersonStore

    settings = read_settings()
    with exit_on(TopicError, code=BAD_INPUT):
        found = Library(settings.home).named(topic)
        result = report_on(found, PersonStore(settings))
    if not (html or csv or as_json):
        html, csv = Path(f"{found.id}-report.html"), Path(f"{found.id}-report.csv")
    protect(html, force, _PAGE_MARK)
    protect(csv, force, _TABLE_MARK)
    with exit_on(OSError, code=BAD_INPUT):
        if html:
            html.write_text(as_html(result), "utf-8")
            err.print(f"Wrote {html}.", soft_wrap=True)
        if csv:
            csv.write_text(as_csv(result), "utf-8-sig", newline="")  # the mark is for Excel
            err.print(f"Wrote {csv}.", soft_wrap=True)
    if as_json:
        print_json(asdict(result))
        return
    out.print(f"{result.title}: {result.learners} began, {result.finished} finished", style="bold")
    out.print(f"{len(result.stuck):>5}  facts where someone got stuck")
    out.print(f"{len(result.failed):>5}  questions that someone failed")
    out.print(f"{len(result.uncovered):>5}  questions of theirs that are not covered")
    out.print(f"{len(result.disputed):>5}  facts that someone said are wrong")


def _print_lesson(lesson: Sequence["Exchange"]) -> None:
    for number, exchange in enumerate(lesson):
        if number:
            out.print(f"learner> {exchange.said}", style="green", soft_wrap=True)
        for message in exchange.messages:
            out.print(textwrap.indent(message, "  "), soft_wrap=True)
    if not lesson[-1].finished:
        out.print("The lesson goes on; --turns shows more.", style="dim")
