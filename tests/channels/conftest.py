import pytest

from drivers.slack import SIGNING_SECRET, SlackServer
from drivers.telegram import TelegramServer
from howcome.bot.channels.platforms import configured_platforms

BY_HTTP = {
    SlackServer: {"HOWCOME_SLACK_APP_TOKEN": "", "HOWCOME_SLACK_SIGNING_SECRET": SIGNING_SECRET},
    TelegramServer: {
        "HOWCOME_TELEGRAM_WEBHOOK_URL": "https://bot.example.org",
        "HOWCOME_TELEGRAM_WEBHOOK_SECRET": "test-webhook-secret",
    },
}


@pytest.fixture
def platform_for(monkeypatch):
    """The platform that the environment gives. No address in it is ever the real one."""

    def build(server, by_http=False, **changes):
        environment = server.environment | (BY_HTTP[type(server)] if by_http else {}) | changes
        with monkeypatch.context() as patch:
            for name in ("BOT_TOKEN", "APP_TOKEN", "SIGNING_SECRET"):
                patch.delenv(f"HOWCOME_SLACK_{name}", raising=False)
            for name in ("TOKEN", "WEBHOOK_URL", "WEBHOOK_SECRET"):
                patch.delenv(f"HOWCOME_TELEGRAM_{name}", raising=False)
            for name, value in environment.items():
                patch.setenv(name, value)
            [platform] = configured_platforms()
        return platform

    return build
