"""The HOWCOME_SLACK_* environment variables."""

import re

from pydantic import Field
from pydantic_settings import BaseSettings, SettingsConfigDict

from howcome.service.setup.errors import SetupError


class SlackSettings(BaseSettings):
    """Any text is read, so that a mistake here stops only this channel. `verify` finds it."""

    model_config = SettingsConfigDict(
        env_prefix="HOWCOME_SLACK_", env_ignore_empty=True, frozen=True, str_strip_whitespace=True
    )

    bot_token: str = Field(default="", repr=False)
    app_token: str = Field(default="", repr=False)
    signing_secret: str = Field(default="", repr=False)
    api_url: str = "https://slack.com/api/"

    @property
    def wanted(self) -> bool:
        return bool(self.bot_token or self.app_token or self.signing_secret)

    def verify(self) -> None:
        if not re.fullmatch(r"xoxb-[!-~]+", self.bot_token):
            raise SetupError(
                "Set HOWCOME_SLACK_BOT_TOKEN to the app's Bot User OAuth Token, which begins "
                "with xoxb-."
            )
        if not (self.app_token or self.signing_secret):
            raise SetupError(
                "Set HOWCOME_SLACK_APP_TOKEN for Socket Mode, or HOWCOME_SLACK_SIGNING_SECRET "
                "for events over HTTP."
            )
        if self.app_token and not re.fullmatch(r"xapp-[!-~]+", self.app_token):
            raise SetupError(
                "Set HOWCOME_SLACK_APP_TOKEN to an App-Level Token, which begins with xapp-."
            )
        if not re.fullmatch(r"https?://[\w.\-\[\]:]+(/[!-~]*)?", self.api_url):
            raise SetupError("HOWCOME_SLACK_API_URL must be an http:// or https:// address.")
