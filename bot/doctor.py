"""Checks of a set-up. None installs or mends anything; each says how to."""

import asyncio
import shutil
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from howcome.bot.channels.delivery.platform import Platform
from howcome.bot.channels.platforms import CHANNELS, configured_platforms
from howcome.bot.channels.web.settings import read_openid_settings, read_web_settings
from howcome.bot.runtime.backend import is_ready, rasa_client
from howcome.bot.runtime.provision import locate
from howcome.bot.runtime.python310 import installed_python
from howcome.service.inference.checkpoints import fetch_cross_encoders, has_cross_encoders
from howcome.service.inference.sentence_model import fetch_sentence_model, has_sentence_model
from howcome.service.setup.errors import SetupError
from howcome.service.setup.settings import LLM_USES, Settings
from howcome.service.state.turn_store import connect
from howcome.store.database import check_integrity
from howcome.store.errors import StoreError

MIN_FREE_BYTES = 100e6
RASA_BYTES = 3e9

_NOT_FETCHED = "not fetched yet; the first start or `howcome prepare` does that, with the network"


@dataclass(frozen=True)
class Finding:
    name: str
    ok: bool
    detail: str


def examine(settings: Settings) -> Iterator[Finding]:
    """Check each part of the set-up, and report on it."""
    checks: dict[str, Callable[[], str]] = {
        "home": partial(_folder, settings.home, "HOWCOME_HOME"),
        "cache": partial(_folder, settings.cache, "HOWCOME_CACHE"),
        "database": partial(_database, settings),
        "sentence model": partial(_sentence_model, settings),
        "cross-encoders": partial(_cross_encoders, settings),
        "language model": partial(_language_model, settings),
        "rasa": partial(_remote_rasa if settings.rasa_url else _own_rasa, settings),
        "web": lambda: f"open to pages from {', '.join(read_web_settings().origins)}",
        "sign-in": _sign_in,
    }
    for name, channel in CHANNELS.items():
        checks[name] = partial("off, since {} is not set".format, channel.VARIABLE)
    checks |= {platform.name: partial(_platform, platform) for platform in configured_platforms()}
    for name, check in checks.items():
        try:
            yield Finding(name, True, check())
        except (SetupError, StoreError, OSError) as error:
            yield Finding(name, False, str(error))


def _folder(folder: Path, variable: str) -> str:
    existing = _nearest(folder)
    try:
        tempfile.TemporaryFile(dir=existing).close()
    except OSError as error:
        problem = f"Cannot write to {existing}: {error.strerror}."
        raise SetupError(f"{problem} Set {variable} to another folder.") from error
    free = shutil.disk_usage(existing).free
    if free < MIN_FREE_BYTES:
        raise SetupError(f"The disk of {folder} is full. Make room, or change {variable}.")
    return f"{folder}, {free / 1e9:.0f} GB free"


def _nearest(folder: Path) -> Path:
    return next(path for path in (folder, *folder.parents) if path.exists())


def _database(settings: Settings) -> str:
    engine = connect(settings)
    check_integrity(engine)
    return f"{engine.dialect.name}, {engine.url.database}"


def _sentence_model(settings: Settings) -> str:
    if settings.embeddings or has_sentence_model(settings):
        return str(fetch_sentence_model(settings))
    return _NOT_FETCHED


def _cross_encoders(settings: Settings) -> str:
    if settings.cross_encoders or has_cross_encoders(settings):
        return str(fetch_cross_encoders(settings))
    return _NOT_FETCHED


def _language_model(settings: Settings) -> str:
    if not settings.llm_url:
        return "off, since HOWCOME_LLM_URL is not set"
    if not settings.llm_model:
        raise SetupError("HOWCOME_LLM_URL is set, so set HOWCOME_LLM_MODEL to a model's name too.")
    from howcome.service.language_model.client import Client  # slow to import
    from howcome.service.language_model.trial import run_trial

    fitness = run_trial(Client(settings, retries=1), settings)
    unfit = [use for use in LLM_USES if use not in fitness.uses]
    remarks = [
        f"{settings.llm_model} at {settings.llm_host} answers in {fitness.seconds:.1f} s",
        f"fit for: {', '.join(fitness.uses) or 'no use in a chat'}",
        f"not fit for: {', '.join(unfit)}" if unfit else "",
        f"HOWCOME_LLM_USES overrules this with: {settings.llm_uses}" if settings.llm_uses else "",
        # A model that cannot restate two passages does no better with a fact.
        "too weak for --enrich: expect few additions, some false" if "replies" in unfit else "",
    ]
    if fitness.seconds > settings.llm_seconds:
        remarks.append(f"a turn waits only {settings.llm_seconds:g} s (HOWCOME_LLM_SECONDS)")
    return "; ".join(filter(None, remarks))


def _own_rasa(settings: Settings) -> str:
    install = locate(settings)
    if install.built:
        return (
            "installed and trained" if install.trained else "installed; the next start trains it"
        )
    if shutil.disk_usage(_nearest(settings.cache)).free < RASA_BYTES:
        raise SetupError("Rasa needs 3 GB of disk. Make room, or change HOWCOME_CACHE.")
    python = installed_python(settings) or "a Python 3.10 that it downloads"
    return f"not installed yet; the first start or `howcome prepare` does that, with {python}"


def _remote_rasa(settings: Settings) -> str:
    if not is_ready(rasa_client(str(settings.rasa_url), settings.required_token())):
        raise SetupError(
            f"Rasa at {settings.rasa_url} or its action server does not answer. Check that both "
            "run, with the same HOWCOME_TOKEN as here."
        )
    return f"answers at {settings.rasa_url}, and so does its action server"


def _sign_in() -> str:
    if (openid := read_openid_settings()) is None:
        return "off, since HOWCOME_OIDC_ISSUER is not set"
    from howcome.bot.channels.web.openid import Provider, ProviderError  # slow to import

    provider = Provider(openid, str(read_web_settings().url))
    try:
        issuer = asyncio.run(provider.discover())
    except ProviderError as error:
        raise SetupError(str(error)) from error
    domains = ", ".join(openid.domains)
    return f"{issuer} for {domains}; register {provider.redirect_uri} as the redirect URI"


def _platform(platform: Platform) -> str:
    async def check() -> str:
        try:
            return await platform.check()
        finally:
            await platform.close()

    return asyncio.run(check())
