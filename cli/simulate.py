"""`howcome simulate`: the SNAPE paper's experiment, with simulated feedback."""

from collections.abc import Sequence
from dataclasses import asdict
from itertools import groupby, product
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, Annotated, Literal

import typer
from rich.progress import track
from rich.table import Table

from howcome.cli.console import BAD_INPUT, JsonFlag, SeedOption, err, exit_on, out, print_json
from howcome.cli.output_files import ForceFlag, protect
from howcome.cli.topic_views import find_topic

if TYPE_CHECKING:
    from howcome.explainer.simulation.experiment import Run

MAX_RUNS = 1000
PLOT_SUFFIXES = (".png", ".svg", ".pdf")
_PLOT_MARK = "howcome simulate"  # in each plot, so that a later run may replace it


def _plot_file(path: Path | None) -> Path | None:
    if path and path.suffix.lower() not in PLOT_SUFFIXES:
        raise typer.BadParameter(f"{path} must end in {', '.join(PLOT_SUFFIXES)}")
    if path and not path.parent.is_dir():
        raise typer.BadParameter(f"there is no folder {path.parent}")
    return path


def simulate(
    topic: Annotated[str, typer.Option(help="A topic's name, or a file.")] = "quarto",
    profile: Annotated[
        Literal["paper", "adaptive"], typer.Option(help="Whose formulas to plan with.")
    ] = "paper",
    partner: Annotated[
        Literal["hermione", "ron", "harry"] | None,
        typer.Option(case_sensitive=False, help="The initial partner model.", show_default="all"),
    ] = None,
    feedback: Annotated[
        Literal["A", "B", "C"] | None,
        typer.Option(
            case_sensitive=False,
            help="A: frequent. B: rare and positive. C: rare and negative.",
            show_default="all",
        ),
    ] = None,
    runs: Annotated[int, typer.Option(min=1, max=MAX_RUNS, help="Lessons for each pair.")] = 10,
    plot: Annotated[
        Path | None,
        typer.Option(dir_okay=False, callback=_plot_file, help="Draw the paper's two figures."),
    ] = None,
    force: ForceFlag = False,
    seed: SeedOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Teach simulated people, and see the partner model follow their feedback."""
    import numpy as np

    from howcome.explainer import Explainer
    from howcome.explainer.simulation import experiment

    protect(plot, force, _PLOT_MARK)
    explainer = Explainer(find_topic(topic), profile=profile)
    partners = [partner] if partner else list(experiment.PARTNERS)
    kinds = [feedback] if feedback else list(experiment.FEEDBACK)
    lessons = [pair for pair in product(partners, kinds) for _ in range(runs)]
    rng = np.random.default_rng(seed)
    progress = track(lessons, "Teaching", console=err, transient=True, disable=not err.is_terminal)
    results = [experiment.run(explainer, name, kind, rng) for name, kind in progress]

    if plot:
        from howcome.explainer.simulation.figures import development

        with exit_on(OSError, code=BAD_INPUT):
            development(results).savefig(plot, metadata={"Creator": _PLOT_MARK})
    if as_json:
        print_json({"runs": [asdict(result) for result in results]})
    else:
        out.print(_table(results))


def _table(results: Sequence["Run"]) -> Table:
    columns = ("partner", "feedback", "turns", "expertise", "attentiveness")
    table = Table(*columns, caption="Means at the end of the lesson", box=None)
    for (partner, feedback), group in groupby(results, lambda run: (run.partner, run.feedback)):
        runs = list(group)
        table.add_row(
            partner.title(),
            feedback,
            f"{fmean(run.turns for run in runs):.0f}",
            f"{fmean(run.expertise[-1] for run in runs):.2f}",
            f"{fmean(run.attentiveness[-1] for run in runs):.2f}",
        )
    return table
