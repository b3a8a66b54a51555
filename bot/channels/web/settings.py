"""The HOWCOME_WEB_* and HOWCOME_OIDC_* environment variables."""

import os
import re
from typing import Annotated, TypeVar
from urllib.parse import urlsplit

import limits
from pydantic import (
    AfterValidator,
    BeforeValidator,
    PositiveFloat,
    PositiveInt,
    SecretStr,
    ValidationError,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from howcome.service.setup.errors import SetupError
from howcome.service.state.invitations import MAX_NAME_CHARACTERS

_Settings = TypeVar("_Settings", bound=BaseSettings)


def _origins(written: str | tuple[str, ...]) -> tuple[str, ...]:
    listed = written.replace(",", " ").split() if isinstance(written, str) else written
    origins = tuple(origin.lower().rstrip("/") for origin in listed)
    for origin in origins:
        if not re.fullmatch(r"\*|https?://[\w.\-\[\]:]+(:\*)?", origin):
            raise ValueError(f"'{origin}' is not an origin such as https://example.org")
    return origins


def _url(written: str) -> str:
    parts = urlsplit(written.strip())
    if (
        parts.scheme not in ("http", "https")
        or not parts.hostname
        or parts.query
        or parts.fragment
    ):
        raise ValueError(f"'{written}' is not an address such as https://chat.example.org")
    return parts.geturl().rstrip("/")


def _issuer(written: str) -> str:
    parts = urlsplit(_url(written))
    if parts.scheme != "https" and parts.hostname not in ("localhost", "127.0.0.1", "::1"):
        raise ValueError("it must begin with https://")
    return parts.geturl()


def _domains(written: str) -> tuple[str, ...]:
    domains = tuple(domain.lstrip("@") for domain in written.lower().replace(",", " ").split())
    if not domains or not all(re.fullmatch(r"\*|[a-z0-9.-]+", domain) for domain in domains):
        raise ValueError(f"'{written}' is not a list of domains such as example.org")
    return domains


def _rate(written: str) -> str:
    try:
        limits.parse(written)
    except ValueError:
        raise ValueError(f"'{written}' is not a rate such as 600/minute") from None
    return written


Origins = Annotated[tuple[str, ...], NoDecode, BeforeValidator(_origins)]
Rate = Annotated[str, AfterValidator(_rate)]


class WebSettings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="HOWCOME_WEB_", env_ignore_empty=True, frozen=True
    )

    url: Annotated[str, AfterValidator(_url)] | None = None
    hosts: str = ""
    metrics: bool = False
    token_days: PositiveFloat = 180
    origins: Origins = ("http://localhost:*", "http://127.0.0.1:*")
    visitor_rate: Rate = "600/hour"
    message_rate: Rate = "600/minute"
    request_rate: Rate = "2400/minute"
    streams: PositiveInt = 2000

    @property
    def host_names(self) -> frozenset[str]:
        """The names under which the server may be reached, besides its IP addresses."""
        own = urlsplit(self.url or "").hostname or "localhost"
        return frozenset({"localhost", own, *self.hosts.lower().replace(",", " ").split()})

    @property
    def origin_pattern(self) -> str:
        """`*` alone stands for any origin, and after a colon for any port."""
        if "*" in self.origins:
            return ".*"
        return "|".join(re.escape(origin).replace(r":\*", r"(:\d+)?") for origin in self.origins)


class OpenIdSettings(BaseSettings):
    """`domains` has no default, since a public provider vouches for the whole world."""

    model_config = SettingsConfigDict(
        env_prefix="HOWCOME_OIDC_", env_ignore_empty=True, frozen=True
    )

    issuer: Annotated[str, AfterValidator(_issuer)]
    client_id: str
    client_secret: SecretStr | None = None
    domains: Annotated[tuple[str, ...], NoDecode, BeforeValidator(_domains)]
    trust_email: bool = False
    days: PositiveFloat = 30

    @property
    def admits_any_domain(self) -> bool:
        """Whether everyone with an account at the provider may come in."""
        return "*" in self.domains

    def admits(self, address: str) -> bool:
        """Tell whether a text is an email address that may sign in."""
        # Beyond ASCII, two addresses could fold to one name.
        found = re.fullmatch(r"[!-?A-~]+@([A-Za-z0-9.-]+)", address)
        if found is None or len(address) > MAX_NAME_CHARACTERS:
            return False
        return self.admits_any_domain or found[1].lower() in self.domains


def read_web_settings() -> WebSettings:
    """Read the settings of the web channel, or raise `SetupError`."""
    return _read(WebSettings)


def read_openid_settings() -> OpenIdSettings | None:
    """Read the settings for signing in, if a provider is named, or raise `SetupError`."""
    if not os.environ.get("HOWCOME_OIDC_ISSUER"):
        return None
    if read_web_settings().url is None:
        raise SetupError("Set HOWCOME_WEB_URL, to which the provider sends people back.")
    return _read(OpenIdSettings)


def _read(kind: type[_Settings]) -> _Settings:
    try:
        return kind()
    except ValidationError as error:
        problem = error.errors()[0]
        cause = problem["msg"].removeprefix("Value error, ")
        if problem["type"] == "missing":
            cause = "it must be set too. See docs/serving.md"
        name = f"{kind.model_config['env_prefix']}{problem['loc'][0]}".upper()
        raise SetupError(f"{name}: {cause}.") from None
