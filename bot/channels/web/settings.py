"""The HOWCOME_WEB_* environment variables."""

import re
from typing import Annotated
from urllib.parse import urlsplit

import limits
from pydantic import AfterValidator, BeforeValidator, PositiveFloat, PositiveInt, ValidationError
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from howcome.service.setup.errors import SetupError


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
        return "|".join(re.escape(each).replace(r":\*", r"(:\d+)?") for each in self.origins)


def read_web_settings() -> WebSettings:
    try:
        return WebSettings()
    except ValidationError as error:
        problem = error.errors()[0]
        cause = problem["msg"].removeprefix("Value error, ")
        raise SetupError(f"HOWCOME_WEB_{str(problem['loc'][0]).upper()}: {cause}.") from None
