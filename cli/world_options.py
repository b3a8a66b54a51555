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
AGENT_HELP = (
    "optimal, q-learning, sarsa, cem, dqn, ppo; a .npy, .csv, .json, .zip or .onnx file; "
    "or a function, as in agent.py:act."
)
AgentOption = Annotated[str, typer.Option(help=AGENT_HELP)]
AgentSettingsOption = Annotated[
    list[str] | None,
    typer.Option("--agent-set", metavar="KEY=VALUE", help="A setting of the learner."),
]
RunsOption = Annotated[
    int | None, typer.Option(help="A learner's runs; four fifths must agree.", show_default="5")
]
NormalizeOption = Annotated[
    str | None, typer.Option(metavar="FILE", help="The checkpoint's VecNormalize statistics.")
]
WeightsOption = Annotated[
    str | None, typer.Option(metavar="FILE", help="The weights for an agent's torch class.")
]
SampleFlag = Annotated[
    bool, typer.Option("--sample", help="The agent draws its actions, as in training.")
]
PlayerOption = Annotated[
    str | None, typer.Option(help="Its name in a PettingZoo game.", show_default="the first")
]
OtherOption = Annotated[
    list[str] | None,
    typer.Option(metavar="[PLAYER=]FILE.py:NAME", help="The policy of the other players."),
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

    spec = AgentSpec.model_validate(
        {
            "world": world,
            "folder": Path.cwd(),
            "settings": dict(map(read_setting, settings or [])),
            "agent_settings": dict(map(read_setting, agent_settings or [])),
            "reward_terms": (reward_terms or "").replace(",", " ").split(),
            **{name: value for name, value in options.items() if value is not None},
        }
    )
    _refuse_idle(spec, {name for name, value in options.items() if value not in (None, False)})
    return spec


def _refuse_idle(spec: "AgentSpec", given: set[str]) -> None:
    """Refuse an option that would do nothing for this agent or this world."""
    from howcome.rl_explain import InputError, world_names

    suffix = Path(spec.agent).suffix.lower() if spec.agent_is_file else ""
    is_learner = not (spec.agent_is_file or spec.agent_is_code or spec.agent == "optimal")
    is_environment = len(spec.world) == 1 and spec.world[0] not in world_names()
    needs = {
        "normalize": (suffix in (".zip", ".onnx"), "an agent in a .zip or .onnx file"),
        "runs": (is_learner, "a learner, such as --agent sarsa"),
        "player": (is_environment, "a PettingZoo environment"),
        "samples": (is_environment, "a Gymnasium environment"),
    }
    for name, (is_met, what) in needs.items():
        if name in given and not is_met:
            raise InputError(f"--{name} is for {what}.")
    if spec.agent_settings and (spec.agent_is_file or spec.agent_is_code):
        raise InputError("--agent-set is for a learner, such as --agent sarsa.")


def read_setting(setting: str) -> tuple[str, object]:
    """Read `KEY=VALUE`. The value is JSON, or else text."""
    from howcome.rl_explain import InputError

    key, equals, value = setting.partition("=")
    if not equals:
        raise InputError(f"A setting is written KEY=VALUE, not {setting!r}.")
    try:
        # As text, Python's False would count as true.
        return key, json.loads(value.lower() if value in ("True", "False") else value)
    except ValueError:
        return key, value
