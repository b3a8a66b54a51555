"""The HOWCOME_* environment variables. They are read once, at the edge, and passed down."""

import os
import re
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

import platformdirs
from pydantic import AfterValidator, Field, NonNegativeInt, PositiveFloat, PositiveInt
from pydantic_settings import BaseSettings, SettingsConfigDict

from howcome.service.setup.errors import SetupError

# Child processes run in other folders, so a relative path must not reach them.
AbsolutePath = Annotated[Path, AfterValidator(lambda path: path.expanduser().absolute())]


MAX_LLM_SECONDS = 30  # the gateway gives a whole turn 45
LLM_USES = ("grading", "replies", "why")


def _endpoint(url: str) -> str:
    """Servers' manuals give the address with the route or without, and some with no path."""
    parts = urlsplit(url.strip())
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
        raise ValueError("it must be an address such as http://localhost:11434/v1")
    path = parts.path.rstrip("/").removesuffix("/chat/completions")
    return parts._replace(path=path if parts.path.strip("/") else "/v1").geturl()


def _key(key: str) -> str:
    if not re.fullmatch(r"[!-~]*", key.strip()):
        raise ValueError("a key has no spaces, and only ASCII characters")
    return key.strip()


def _uses(text: str) -> str:
    uses = re.findall(r"[^\s,]+", text.lower())
    if uses != ["none"] and not set(uses) <= set(LLM_USES):
        raise ValueError(f"it must be none, or some of {', '.join(LLM_USES)}")
    return ",".join(uses)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="HOWCOME_", env_ignore_empty=True, frozen=True)

    home: AbsolutePath = Field(default_factory=lambda: platformdirs.user_data_path("howcome"))
    cache: AbsolutePath = Field(default_factory=lambda: platformdirs.user_cache_path("howcome"))
    database_url: str | None = Field(default=None, repr=False)
    rasa_python: str | None = None
    embeddings: AbsolutePath | None = None
    cross_encoders: AbsolutePath | None = None
    patience: PositiveFloat = 2.0
    agent_seconds: float = Field(default=120, gt=0, le=86_400)
    agent_megabytes: PositiveInt = 2000
    seed: NonNegativeInt | None = None

    # The optional language model
    llm_url: Annotated[str, AfterValidator(_endpoint)] | None = Field(default=None, repr=False)
    llm_model: str | None = None
    llm_key: Annotated[str, AfterValidator(_key)] | None = Field(default=None, repr=False)
    llm_seconds: float = Field(default=8, gt=0, le=MAX_LLM_SECONDS)
    llm_uses: Annotated[str, AfterValidator(_uses)] | None = None

    # Services that run apart
    token: str | None = Field(default=None, repr=False)
    rasa_url: str | None = None
    actions_url: str = "http://127.0.0.1:5055"
    redis_url: str | None = Field(default=None, repr=False)

    @property
    def sentence_model(self) -> Path:
        """The folder of the sentence model: the user's own copy, or the one in the cache."""
        return self.embeddings or self.cache / "all-MiniLM-L6-v2"

    @property
    def cross_encoder_folder(self) -> Path:
        return self.cross_encoders or self.cache / "cross-encoders"

    @property
    def drawn_pictures(self) -> Path:
        return self.cache / "pictures"

    @property
    def unfinished_restore(self) -> Path:
        """The folder in which a backup is unpacked. It exists until the restore is complete."""
        return self.home / ".restoring"

    @property
    def has_llm(self) -> bool:
        return bool(self.llm_url and self.llm_model)

    @property
    def llm_host(self) -> str:
        """All of the address that may be shown, since the rest can hold a password."""
        return urlsplit(self.llm_url or "").netloc.rpartition("@")[2]

    def required_token(self) -> str:
        if self.token is None:
            raise SetupError(
                "Set HOWCOME_TOKEN to one long random text for the gateway, Rasa and the action "
                "server. They answer only callers who know it."
            )
        return self.token

    def as_environment(self) -> dict[str, str]:
        """The variables from which a child process reads these same settings."""
        values = self.model_dump(exclude_none=True)
        return {f"HOWCOME_{name.upper()}": str(value) for name, value in values.items()}


def secrets_in_environment() -> list[str]:
    """List the secrets in howcome's variables, so that logs can leave them out."""
    endings = ("_TOKEN", "_SECRET", "_KEY")
    return [
        value.strip()
        for name, value in os.environ.items()
        if name.startswith("HOWCOME_") and name.endswith(endings) and value.strip()
    ]
