"""Slack, through slack-bolt."""

from howcome.bot.channels.delivery.platform import Platform
from howcome.bot.channels.slack.settings import SlackSettings

VARIABLE = "HOWCOME_SLACK_BOT_TOKEN"


def configured() -> Platform | None:
    if not (settings := SlackSettings()).wanted:
        return None
    from howcome.bot.channels.slack.platform import Slack  # its SDK is slow to import

    return Slack(settings)
