"""The HOWCOME_TELEGRAM_* environment variables."""

import re

from pydantic import Field
from pydantic_settings import BaseSettings, SettingsConfigDict

from howcome.service.setup.errors import SetupError


class TelegramSettings(BaseSettings):
    """Any text is read, so that a mistake here stops only this channel. `verify` finds it."""

    model_config = SettingsConfigDict(
        env_prefix="HOWCOME_TELEGRAM_",
        env_ignore_empty=True,
        frozen=True,
        str_strip_whitespace=True,
    )

    token: str = Field(default="", repr=False)
    webhook_url: str = ""
    webhook_secret: str = Field(default="", repr=False)
    api_url: str = "https://api.telegram.org"

    @property
    def wanted(self) -> bool:
        return bool(self.token or self.webhook_url or self.webhook_secret)

    def verify(self) -> None:
        if not re.fullmatch(r"\d+:[\w-]+", self.token, re.ASCII):
            raise SetupError(
                "Set HOWCOME_TELEGRAM_TOKEN to the token from @BotFather: digits, a colon, and "
                "then letters and digits."
            )
        if bool(self.webhook_url) != bool(self.webhook_secret):
            raise SetupError(
                "Set both HOWCOME_TELEGRAM_WEBHOOK_URL and HOWCOME_TELEGRAM_WEBHOOK_SECRET for a "
                "webhook, or neither for polling."
            )
        if not re.fullmatch(r"(https://[\w.\-:]+(/[!-~]*)?)?", self.webhook_url):
            raise SetupError("HOWCOME_TELEGRAM_WEBHOOK_URL must be an https:// address.")
        if not re.fullmatch(r"[\w-]{0,256}", self.webhook_secret, re.ASCII):
            raise SetupError(
                "HOWCOME_TELEGRAM_WEBHOOK_SECRET may have up to 256 letters, digits, _ and -."
            )
        if not re.fullmatch(r"https?://[\w.\-\[\]:]+(/[!-~]*)?", self.api_url):
            raise SetupError("HOWCOME_TELEGRAM_API_URL must be an http:// or https:// address.")
