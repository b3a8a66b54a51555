"""Telegram, through python-telegram-bot."""

from howcome.bot.channels.delivery.platform import Platform
from howcome.bot.channels.telegram.settings import TelegramSettings

VARIABLE = "HOWCOME_TELEGRAM_TOKEN"


def configured() -> Platform | None:
    if not (settings := TelegramSettings()).wanted:
        return None
    from howcome.bot.channels.telegram.platform import Telegram  # its SDK is slow to import

    return Telegram(settings)
