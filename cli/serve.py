"""`howcome serve`, and the commands that run its parts apart."""

import os
import signal
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from howcome.cli.console import BAD_INPUT, exit_on, out, step
from howcome.cli.session import read_settings

if TYPE_CHECKING:
    from howcome.service.setup.settings import Settings

HostOption = Annotated[str, typer.Option(help="The address to listen on.")]
PortOption = Annotated[int, typer.Option(min=0, max=65535, help="The port to listen on.")]

LOOPBACK = "127.0.0.1"


def serve(host: HostOption = LOOPBACK, port: PortOption = 8000) -> None:
    """Serve the web chat, and Slack and Telegram if their tokens are set."""
    import asyncio
    import logging
    from contextlib import ExitStack

    from howcome.bot.channels.platforms import configured_platforms
    from howcome.bot.runtime.backend import Backend, RemoteBackend
    from howcome.bot.runtime.ports import listen_on
    from howcome.bot.runtime.servers import running_servers
    from howcome.bot.server import Server
    from howcome.service.setup.logs import log_as_json
    from howcome.service.setup.settings import secrets_in_environment

    settings = read_settings()
    log_as_json(secrets_in_environment())
    _disclose(settings)
    with ExitStack() as stack:
        listener = stack.enter_context(listen_on(host, port))
        backend: Backend
        if settings.rasa_url:
            backend = RemoteBackend(settings.rasa_url, settings.required_token())
        else:
            backend = stack.enter_context(running_servers(settings, step))
        server = Server(settings, backend, configured_platforms())
        port = listener.getsockname()[1]
        logging.info("Serving on http://%s:%d", host, port)
        if not settings.rasa_url:  # The output of a service is a log, and others may read it.
            _print_owners_link(settings, host, port)
        asyncio.run(server.run_until_signal(listener))


def actions(
    host: HostOption = LOOPBACK,
    port: PortOption = 5055,
    packages: Annotated[
        list[str] | None,
        typer.Option("--with", metavar="PACKAGE", help="Also serve the actions in this package."),
    ] = None,
    gateway: Annotated[
        bool, typer.Option("--gateway", help="Serve howcome's own Rasa, behind its gateway.")
    ] = False,
) -> None:
    """Serve the custom actions alone, to your own Rasa assistant."""
    from howcome.actions.server import serve
    from howcome.service.setup.logs import log_as_json
    from howcome.service.setup.settings import secrets_in_environment

    settings = read_settings()
    if gateway or host != LOOPBACK:
        settings.required_token()
    if packages:
        sys.path.append(str(Path.cwd()))
    log_as_json(secrets_in_environment())
    _disclose(settings)
    serve(settings, host, port, gateway=gateway, packages=packages or ())


def integrate(
    folder: Annotated[Path, typer.Argument(file_okay=False, help="Your Rasa project.")],
    reuse: Annotated[
        list[str] | None,
        typer.Option(
            metavar="OURS=YOURS", help="Your intent for one of ours, such as understood=affirm."
        ),
    ] = None,
) -> None:
    """Write the domain, rules and examples that add howcome to your own Rasa assistant."""
    from howcome.bot.integration import write_integration

    with exit_on(ValueError, code=BAD_INPUT):
        pairs = [pair.partition("=") for pair in reuse or ()]
        if not all(theirs for _, _, theirs in pairs):
            raise ValueError("--reuse takes two intents, as in understood=affirm.")
        for path in write_integration(folder, [(ours, theirs) for ours, _, theirs in pairs]):
            out.print(f"Wrote {path}", soft_wrap=True)
    if (folder / "domain.yml").exists():
        out.print("Move your domain.yml into domain/, so that Rasa reads both.")
    out.print("Then run `rasa train --domain domain`, and `howcome actions`.")


def rasa(host: HostOption = LOOPBACK, port: PortOption = 5005) -> None:
    """Run howcome's Rasa alone, for a gateway elsewhere."""
    from howcome.bot.runtime.provision import provision

    settings = read_settings()
    settings.required_token()
    install = provision(settings, step)
    command = install.server_command(host, port)
    environment = os.environ | settings.as_environment() | install.environment
    os.chdir(settings.cache)  # `python -m` imports from its folder
    os.execve(command[0], command, environment)


def worker(
    name: Annotated[str, typer.Option(help="Each worker needs a name that it keeps.")] = "local",
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="Answer health checks on this local port.")
    ] = None,
) -> None:
    """Run the worker for long searches alone."""
    from prometheus_client import start_http_server

    from howcome.service.jobs.worker import start_working
    from howcome.service.setup.logs import log_as_json
    from howcome.service.setup.settings import secrets_in_environment

    settings = read_settings()
    log_as_json(secrets_in_environment())
    start_working(settings, name)
    if port:
        start_http_server(port, LOOPBACK)
    signal.pause()


def _print_owners_link(settings: "Settings", host: str, port: int) -> None:
    """It goes to stdout, since the log on stderr must hold no secret."""
    from howcome.bot.channels.web.settings import read_web_settings
    from howcome.service.state.invitations import OWNER, invite, link_to
    from howcome.service.state.turn_store import TurnStore

    host = LOOPBACK if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    code = invite(TurnStore(settings).members, OWNER, days=1)
    link = link_to(read_web_settings().url or f"http://{host}:{port}", code, page="studio")
    typer.echo(f"To sign in as the owner, open {link}")


def _disclose(settings: "Settings") -> None:
    import logging

    from howcome.service.language_model.disclosure import disclosure

    if sent := disclosure(settings):
        logging.info("%s", sent)
