"""`howcome agent`: the agents of your own that people can ask about in the chat."""

import sys
from contextlib import redirect_stdout
from typing import TYPE_CHECKING, Annotated

import typer

from howcome.cli import world_options as options
from howcome.cli.console import BAD_INPUT, JsonFlag, SeedOption, err, exit_on, out, print_json
from howcome.cli.members import PublicFlag, SharingFlag
from howcome.cli.session import read_settings

if TYPE_CHECKING:
    from howcome.service.catalogue.agent_spec import AgentSpec

app = typer.Typer(help="Register agents of your own for the chat.", no_args_is_help=True)

Name = Annotated[str, typer.Argument(help="What people call it in the chat.")]


@app.command()
def add(
    name: Name,
    world: options.WorldArgument,
    settings: options.SettingsOption = None,
    wrappers: options.WrapperOption = None,
    describe: options.DescribeOption = None,
    samples: options.SamplesOption = None,
    state: options.StateOption = None,
    discount: options.DiscountOption = None,
    agent: options.AgentOption = "optimal",
    weights: options.WeightsOption = None,
    sample: options.SampleFlag = False,
    player: options.PlayerOption = None,
    other: options.OtherOption = None,
    agent_settings: options.AgentSettingsOption = None,
    normalize: options.NormalizeOption = None,
    trust: options.TrustFlag = False,
    seed: SeedOption = None,
    episodes: options.EpisodesOption = None,
    vary: options.VaryOption = None,
    reward_terms: options.RewardTermsOption = None,
    success: options.SuccessOption = None,
    public: PublicFlag = False,
    replace: Annotated[
        bool, typer.Option("--replace", help="Replace another agent that has this name.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Register a world and an agent, given as for `howcome why`. The chat sees it at once."""
    from howcome.rl_explain import InputError
    from howcome.service.catalogue.agent_registry import AgentRegistry

    name = name.lower()
    with (
        exit_on(InputError, code=BAD_INPUT),
        redirect_stdout(sys.stderr),  # An environment may print anything.
        err.status("Trying the agent"),
    ):
        spec = options.read_spec(
            world,
            settings,
            agent_settings,
            wrappers=wrappers,
            description=describe,
            samples=samples,
            state=state,
            discount=discount,
            agent=agent,
            weights=weights,
            sample=sample,
            player=player,
            others=other,
            normalize=normalize,
            trust=trust,
            episodes=episodes,
            vary=vary,
            reward_terms=reward_terms,
            success=success,
            seed=seed,
        )
        registry = AgentRegistry(read_settings())
        if not replace and name in registry and not _is_the_same(registry[name].spec, spec):
            raise InputError(
                f"Another agent is called {name} already. Choose another name, or pass --replace."
            )
        registry.add(name, spec)
    if public:
        registry.sharing.share(name, is_public=True)
    if as_json:
        print_json({"name": name})
    else:
        out.print(f'Added. In the chat, say "show me {name}".')


def _is_the_same(stored: "AgentSpec", new: "AgentSpec") -> bool:
    """Tell whether two specs have the same world and agent, whatever their other options."""

    def identity(spec: "AgentSpec") -> tuple[object, ...]:
        files = [*spec.world] if spec.world[1:] else []
        files += [spec.agent] if spec.agent_is_file else []
        files += [spec.weights] if spec.weights else []
        names = [name for name in (*spec.world, spec.agent) if name not in files]
        is_code = any(":" in name for name in names)
        contents = [(spec.folder / name).read_bytes() for name in files]
        options = spec.settings, spec.wrappers, spec.agent_settings, spec.player
        return names, contents, options, is_code and spec.folder

    try:
        return identity(stored) == identity(new)
    except OSError as error:
        from howcome.rl_explain import InputError

        raise InputError(f"{error.filename}: {error.strerror}.") from None


@app.command()
def share(name: Name, is_public: SharingFlag, as_json: JsonFlag = False) -> None:
    """Open an agent to anonymous visitors, or keep it for the people who are let in."""
    from howcome.rl_explain import InputError, world_names
    from howcome.rl_explain.errors import unknown
    from howcome.service.catalogue.agent_registry import AgentRegistry

    registry, name = AgentRegistry(read_settings()), name.lower()
    with exit_on(InputError, code=BAD_INPUT):
        if name not in (names := [*registry, *world_names()]):
            raise unknown("agent", name, names)
    registry.sharing.share(name, is_public=is_public)
    if as_json:
        print_json({"name": name, "public": is_public})
    else:
        out.print(f"{name} is {'public' if is_public else 'private'}.")


@app.command("list")
def list_agents(as_json: JsonFlag = False) -> None:
    """List the registered agents."""
    from howcome.service.catalogue.agent_registry import AgentRegistry

    rows = [
        {"name": name, "world": " ".join(entry.spec.world), "agent": entry.spec.agent}
        for name, entry in AgentRegistry(read_settings()).items()
    ]
    if as_json:
        print_json(rows)
        return
    lines = ["  ".join(row.values()) for row in rows]
    out.print("\n".join(lines) or "No agents are registered.", soft_wrap=True)


@app.command()
def remove(name: Name, as_json: JsonFlag = False) -> None:
    """Remove a registered agent. Your own files stay."""
    from howcome.rl_explain import InputError
    from howcome.service.catalogue.agent_registry import AgentRegistry

    with exit_on(InputError, code=BAD_INPUT):
        AgentRegistry(read_settings()).remove(name.lower())
    if as_json:
        print_json({"removed": name.lower()})
    else:
        out.print("Removed.")
