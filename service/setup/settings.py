"""The HOWCOME_* environment variables. They are read once, at the edge, and passed down."""

import os
from pathlib import Path
from typing import Annotated

import platformdirs
from pydantic import AfterValidator, Field, NonNegativeInt, PositiveFloat
from pydantic_settings import BaseSettings, SettingsConfigDict

from howcome.service.setup.errors import SetupError

# Child processes run in other folders, so a relative path must not reach them.
AbsolutePath = Annotated[Path, AfterValidator(lambda path: path.expanduser().absolute())]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="HOWCOME_", env_ignore_empty=True, frozen=True)

    home: AbsolutePath = Field(default_factory=lambda: platformdirs.user_data_path("howcome"))
    cache: AbsolutePath = Field(default_factory=lambda: platformdirs.user_cache_path("howcome"))
    database_url: str | None = Field(default=None, repr=False)
    rasa_python: str | None = None
    embeddings: AbsolutePath | None = None
    cross_encoders: AbsolutePath | None = None
    patience: PositiveFloat = 2.0
    seed: NonNegativeInt | None = None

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
    return [
        value.strip()
        for name, value in os.environ.items()
        if name.startswith("HOWCOME_") and name.endswith(("_TOKEN", "_SECRET")) and value.strip()
    ]
