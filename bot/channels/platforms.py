"""The chat platforms that the environment asks for. The others' SDKs are never imported."""

from collections.abc import Mapping
from typing import Protocol

from howcome.bot.channels import slack, telegram
from howcome.bot.channels.delivery.platform import Platform


class Channel(Protocol):
    """The module of a platform."""

    VARIABLE: str
    """The one that turns it on."""

    def configured(self) -> Platform | None: ...


CHANNELS: Mapping[str, Channel] = {"slack": slack, "telegram": telegram}


def configured_platforms() -> list[Platform]:
    """One whose settings are wrong is among them: its `check` and `listen` say what to mend."""
    return [platform for channel in CHANNELS.values() if (platform := channel.configured())]
