"""`howcome worlds` and `howcome transforms`: what there is to ask about."""

from dataclasses import asdict

from howcome.cli.console import BAD_INPUT, JsonFlag, exit_on, out, print_json
from howcome.cli.world_options import (
    DescribeOption,
    DiscountOption,
    SettingsOption,
    StateOption,
    WorldArgument,
    WrapperOption,
    read_spec,
)


def worlds(as_json: JsonFlag = False) -> None:
    """List the bundled worlds."""
    from howcome.rl_explain import load_world, world_names

    bundled = [load_world(name) for name in world_names()]
    if as_json:
        fields = ("name", "title", "description", "question")
        print_json([{field: getattr(world, field) for field in fields} for world in bundled])
        return
    for world in bundled:
        out.print(world.name, style="bold")
        out.print(world.description, end="\n\n")
    out.print(f"Try: howcome why {bundled[0].name}")


def transforms(
    world: WorldArgument,
    settings: SettingsOption = None,
    wrappers: WrapperOption = None,
    describe: DescribeOption = None,
    state: StateOption = None,
    discount: DiscountOption = None,
    as_json: JsonFlag = False,
) -> None:
    """List what an observer may have wrong about a world."""
    from howcome.rl_explain import InputError, list_transforms

    with exit_on(InputError, code=BAD_INPUT):
        spec = read_spec(
            world,
            settings,
            wrappers=wrappers,
            description=describe,
            state=state,
            discount=discount,
        )
        beliefs = list_transforms(spec.open_world())
    if as_json:
        print_json([asdict(belief) for belief in beliefs])
        return
    width = max((len(belief.id) for belief in beliefs), default=0)
    for belief in beliefs:
        out.print(f"{belief.id:{width}}  {belief.text}", soft_wrap=True)
