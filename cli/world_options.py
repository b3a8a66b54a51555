"""The arguments by which a command names a world and an agent."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from howcome.service.catalogue.agent_spec import AgentSpec

WorldArgument = Annotated[
    list[str],
    typer.Argument(
        metavar="WORLD",
        help="A bundled name, a Gymnasium id, module:factory, or a PDDL domain and problem.",
    ),
]
SettingsOption = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="A setting of the world, as JSON or text."),
]
WrapperOption = Annotated[
    list[str] | None,
    typer.Option(
        "--wrapper", metavar="MODULE:NAME", help="Wrap the environment; innermost first."
    ),
]
DescribeOption = Annotated[
    str | None, typer.Option(metavar="FILE", help="Names for the environment's parts, in YAML.")
]
SamplesOption = Annotated[
    int | None,
    typer.Option(
        min=1,
        help="Steps from which to learn an environment without a table.",
        show_default="200,000",
    ),
]
StateOption = Annotated[
    str | None, typer.Option(help="Where to start: feature=value,... or a state's number.")
]
DiscountOption = Annotated[
    float | None,
    typer.Option(
        help="What a reward is worth a step earlier.", show_default="a checkpoint's own, or 0.99"
    ),
]
AtOption = Annotated[
    int | None,
    typer.Option(metavar="STEP", help="The step of the episode at which the expectation begins."),
]
EpisodesOption = Annotated[
    int | None,
    typer.Option(
        metavar="N", help="Runs in the real environment.", show_default="20, or until it is clear"
    ),
]
VaryOption = Annotated[
    list[str] | None,
    typer.Option(metavar="NAME[=LOW:HIGH]", help="A parameter of the environment to change."),
]
RewardTermsOption = Annotated[
    str | None, typer.Option(metavar="KEY,...", help="Keys of info that are parts of the reward.")
]
SuccessOption = Annotated[
    str | None, typer.Option(metavar="KEY", help="The key of info that means success.")
]
AgentOption = Annotated[
    str,
    typer.Option(
        help="optimal, q-learning, sarsa, cem, dqn, ppo; a .npy, .csv, .json, .zip or .onnx file; "
        "or a function, as in agent.py:act."
    ),
]
AgentSettingsOption = Annotated[
    list[str] | None,
    typer.Option("--agent-set", metavar="KEY=VALUE", help="A setting of the learner."),
]
RunsOption = Annotated[int, typer.Option(help="A learner's runs; four fifths must agree.")]
NormalizeOption = Annotated[
    str | None, typer.Option(metavar="FILE", help="The checkpoint's VecNormalize statistics.")
]
TrustFlag = Annotated[
    bool,
    typer.Option("--trust", help="Load pickles in the agent's files, which can run any code."),
]


def read_spec(
    world: list[str],
    settings: list[str] | None,
    agent_settings: list[str] | None = None,
    reward_terms: str | None = None,
    **options: object,
) -> "AgentSpec":
    """The other options are fields of the spec; None stands for a field's default."""
    from howcome.service.catalogue.agent_spec import AgentSpec

    return AgentSpec.model_validate(
        {
            "world": world,
            "folder": Path.cwd(),
            "settings": dict(map(_read_setting, settings or [])),
            "agent_settings": dict(map(_read_setting, agent_settings or [])),
            "reward_terms": (reward_terms or "").replace(",", " ").split(),
            **{name: value for name, value in options.items() if value is not None},
        }
    )


def _read_setting(setting: str) -> tuple[str, object]:
    from howcome.rl_explain import InputError

    key, equals, value = setting.partition("=")
    if not equals:
        raise InputError(f"A setting is written KEY=VALUE, not {setting!r}.")
    try:
        # As text, Python's False would count as true.
        return key, json.loads(value.lower() if value in ("True", "False") else value)
    except ValueError:
        return key, value
