"""`howcome invite`, `people` and `revoke`: who may see the private topics and agents."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from howcome.cli.console import BAD_INPUT, JsonFlag, exit_on, out, print_json
from howcome.cli.session import read_settings

if TYPE_CHECKING:
    from howcome.store.members import Members

Name = Annotated[str, typer.Argument(help="The person's name or address. Case does not count.")]
PublicFlag = Annotated[bool, typer.Option("--public", help="Let anonymous visitors see it too.")]
SharingFlag = Annotated[
    bool,
    typer.Option("--public/--private", help="For anyone, or only for the people who are let in."),
]


def invite(
    name: Name,
    days: Annotated[int, typer.Option(min=1, max=365, help="How long the link is valid.")] = 14,
    as_json: JsonFlag = False,
) -> None:
    """Make a link that lets a person in, once. Invite them again for each further device."""
    from howcome.bot.channels.web.settings import read_web_settings
    from howcome.service.state import invitations

    address = read_web_settings().url or "http://127.0.0.1:8000"
    with exit_on(ValueError, code=BAD_INPUT):
        code = invitations.invite(_members(), name, days)
    is_owner = invitations.member_name(name) == invitations.OWNER
    link = invitations.link_to(address, code, page="studio" if is_owner else "")
    if as_json:
        print_json({"name": name, "link": link, "code": code})
    else:
        out.print(link, soft_wrap=True)


def people(as_json: JsonFlag = False) -> None:
    """List the people who are let in or invited."""
    everyone = _members().everyone()
    if as_json:
        print_json({"people": list(map(asdict, everyone))})
        return
    lines = [f"{it.name}{'' if it.identities else '  (invited)'}" for it in everyone]
    out.print("\n".join(lines) or "Nobody has been invited.", soft_wrap=True)


def revoke(
    name: Name,
    forget: Annotated[bool, typer.Option("--forget", help="Also delete all their data.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Shut a person out. Their progress stays for a later invitation, unless it is forgotten."""
    from howcome.service.jobs.forgotten import discard_forgotten_jobs
    from howcome.service.state.invitations import member_name
    from howcome.service.state.person_store import PersonStore

    settings = read_settings()
    store = PersonStore(settings)
    with exit_on(ValueError, code=BAD_INPUT):
        stored = member_name(name)
        identities = store.members.identities(stored)
        is_invited = stored in (member.name for member in store.members.everyone())
        could_sign_in = "@" in stored
        if not (identities or is_invited or could_sign_in):
            raise ValueError(f"nobody called '{name}' has been invited.")
    store.members.revoke(stored)
    if forget and identities:
        store.forget(identities[0])
        discard_forgotten_jobs(settings, store)
    if forget:
        store.members.erase(stored)
    if as_json:
        print_json({"revoked": name})
    else:
        out.print(f"{name} is no longer let in.", soft_wrap=True)


def _members() -> "Members":
    from howcome.service.state.turn_store import TurnStore

    return TurnStore(read_settings()).members
