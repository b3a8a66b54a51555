"""The chat platforms that the environment asks for. The others' SDKs are never imported."""

from howcome.bot.channels.delivery.platform import Platform
from howcome.bot.channels.slack.settings import SlackSettings
from howcome.bot.channels.telegram.settings import TelegramSettings


def configured_platforms() -> list[Platform]:
    """One whose settings are wrong is among them: its `check` and `listen` say what to mend."""
    platforms: list[Platform] = []
    if (slack := SlackSettings()).wanted:
        from howcome.bot.channels.slack.platform import Slack

        platforms.append(Slack(slack))
    if (telegram := TelegramSettings()).wanted:
        from howcome.bot.channels.telegram.platform import Telegram

        platforms.append(Telegram(telegram))
    return platforms
