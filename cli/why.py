"""`howcome why`: why an agent does not do what you expected."""

import shlex
import sys
import time
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from howcome.cli import world_options as options
from howcome.cli.console import BAD_INPUT, JsonFlag, SeedOption, err, exit_on, print_json
from howcome.cli.output_files import ForceFlag, protect
from howcome.cli.session import read_settings

if TYPE_CHECKING:
    from howcome.rl_explain import Progress

_LEAST_BUDGET = 0.001
_REPORT_MARK = '<main class="howcome">'


def why(
    world: options.WorldArgument,
    settings: options.SettingsOption = None,
    wrappers: options.WrapperOption = None,
    describe: options.DescribeOption = None,
    samples: options.SamplesOption = None,
    agent: Annotated[
        list[str] | None, typer.Option(help=options.AGENT_HELP, show_default="optimal")
    ] = None,
    weights: options.WeightsOption = None,
    sample: options.SampleFlag = False,
    player: options.PlayerOption = None,
    other: options.OtherOption = None,
    agent_settings: options.AgentSettingsOption = None,
    runs: options.RunsOption = None,
    normalize: options.NormalizeOption = None,
    trust: options.TrustFlag = False,
    state: options.StateOption = None,
    discount: options.DiscountOption = None,
    expect: Annotated[
        str | None, typer.Option(metavar="PLAN", help='What you expected: "north*4 pickup".')
    ] = None,
    expect_file: Annotated[
        Path | None, typer.Option(help="A plan, or lines of STATE -> ACTION.")
    ] = None,
    unaware_of: Annotated[
        list[str] | None,
        typer.Option(metavar="TRANSFORM", help="Expect the best plan under this transform."),
    ] = None,
    versus: Annotated[
        str | None, typer.Option(metavar="AGENT", help="Compare it with this agent.")
    ] = None,
    versus_normalize: Annotated[
        str | None, typer.Option(metavar="FILE", help="That agent's VecNormalize statistics.")
    ] = None,
    versus_set: Annotated[
        list[str] | None,
        typer.Option(metavar="KEY=VALUE", help="Compare it with itself under this setting."),
    ] = None,
    search: Annotated[
        str, typer.Option(help="auto, or the paper's base, pre-train or pre-cluster.")
    ] = "auto",
    depth: Annotated[int, typer.Option(help="The most transforms in an explanation.")] = 3,
    budget: Annotated[
        float | None,
        typer.Option(
            help="Seconds before the best so far is given.",
            show_default="30; 120 in a world that is run; 600 for dqn and ppo",
        ),
    ] = None,
    workers: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            help="Do this many trainings, or batches of episodes, at a time.",
            show_default="1; on a cluster, its CPUs",
        ),
    ] = None,
    cluster: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Do them on this Ray cluster: HOST:PORT or auto."),
    ] = None,
    report: Annotated[
        Path | None, typer.Option(metavar="FILE.html", help="Also write the answer as a page.")
    ] = None,
    force: ForceFlag = False,
    seed: SeedOption = None,
    at: options.AtOption = None,
    episodes: options.EpisodesOption = None,
    vary: options.VaryOption = None,
    reward_terms: options.RewardTermsOption = None,
    success: options.SuccessOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Say why an agent does not do what you expected. With no expectation, show what it does."""
    from howcome.cli.answer_view import print_answer
    from howcome.rl_explain import InputError, explain, read_expectation

    protect(report, force, _REPORT_MARK)
    with (
        exit_on(InputError, code=BAD_INPUT),
        redirect_stdout(sys.stderr),  # Ray prints news of lost nodes, and environments anything.
        err.status("Solving the world") as status,
    ):
        if (expect is not None) + (expect_file is not None) + bool(unaware_of) > 1:
            raise InputError("Give only one of --expect, --expect-file and --unaware-of.")
        if agent and agent[1:]:
            raise InputError("Give one --agent. To compare it with another, use --versus.")
        if versus_normalize and not versus:
            raise InputError("--versus-normalize is for the agent of --versus.")
        if report and not report.parent.is_dir():
            raise InputError(f"--report: there is no folder {report.parent}.")
        configured = read_settings(seed)
        spec = options.read_spec(
            world,
            settings,
            agent_settings,
            wrappers=wrappers,
            description=describe,
            samples=samples,
            state=state,
            discount=discount,
            agent=agent[0] if agent else None,
            weights=weights,
            sample=sample,
            player=player,
            others=other,
            runs=runs,
            normalize=normalize,
            trust=trust,
            at=at,
            episodes=episodes,
            vary=vary,
            reward_terms=reward_terms,
            success=success,
            seed=configured.seed,  # by default a fixed one, so that the agent stays the same
        )
        began = time.monotonic()
        opened = spec.open_world(
            budget if budget and budget > 0 else None,
            lambda share: status.update(f"Learning the world from samples: {share:.0%}"),
        )
        rival = changed = None
        if versus:
            rival = spec.with_rival(versus, versus_normalize).open_actor(opened, configured.cache)
        if versus_set:
            changes = dict(map(options.read_setting, versus_set))
            changed = spec.model_copy(update={"settings": spec.settings | changes}).open_world()
        if budget and budget > 0:
            budget = max(budget - (time.monotonic() - began), _LEAST_BUDGET)
        answer = explain(
            opened,
            read_expectation(opened, expect_file) if expect_file else expect,
            unaware_of=unaware_of or (),
            agent=spec.open_actor(opened, configured.cache),
            search=search,
            depth=depth,
            budget=budget,
            progress=(lambda now: status.update(_describe(now))) if err.is_terminal else None,
            workers=workers,
            cluster=cluster,
            versus=rival,
            versus_set=changed,
        )
    if as_json:
        print_json(answer.to_dict())
    else:
        print_answer(answer)
    if report:
        with exit_on(OSError, code=BAD_INPUT), redirect_stdout(sys.stderr):
            report.write_text(answer.to_html(shlex.join(["howcome", *sys.argv[1:]])), "utf-8")


def _describe(progress: "Progress") -> str:
    parts = []
    if progress.nodes:
        parts.append(f"Tried {progress.nodes:,} changes, now {progress.depth} at a time")
    if progress.episodes:
        parts.append(f"Ran {progress.episodes:,} episodes")
    if progress.trained is not None:
        parts.append(f"Training {progress.trainings:,} is at {progress.trained:.0%}")
    elif progress.trainings:
        parts.append(f"{progress.trainings:,} trainings so far")
    return ". ".join(parts)
