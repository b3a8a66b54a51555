"""The chat for programs: one line in, one JSON object out."""

import time
from collections.abc import Iterable, Iterator
from dataclasses import replace

from howcome.bot.channels.delivery.late_replies import LateReplies
from howcome.bot.channels.formatting.turn_json import turn_json
from howcome.bot.channels.gateway import Gateway


def json_turns(
    gateway: Gateway, late: LateReplies, person: str, lines: Iterable[str]
) -> Iterator[dict[str, object]]:
    """Each line's object comes once any search that it started has ended, and holds the result."""
    for line in lines:
        started = time.perf_counter()
        reply = gateway.send_line(person, line)
        results = [message for result in late.wait(gateway, person) for message in result.messages]
        if results:
            said = (replace(message, buttons=()) for message in reply.messages)
            reply = replace(reply, messages=(*said, *results))
        seconds = time.perf_counter() - started
        yield turn_json(reply, seconds, locate=lambda image: image.path).model_dump()
