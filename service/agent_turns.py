"""Turns that need an agent or its world, worked out apart from the process that gives lessons.

A skill stores nothing of the person. So a turn is begun in the serving process, and begun again in
an agent's process once it turns out to need that agent. Only the serving process stores it.
"""

import logging
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import wait
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from howcome.explainer import CrossEncoders, Embed
from howcome.rl_explain import InputError
from howcome.service.assistant import Assistant
from howcome.service.catalogue.agents import Agents, ElsewhereError
from howcome.service.isolation.pool import FullError, OverdueError, Pool
from howcome.service.isolation.process import Isolated, Limits, StoppedError, preload
from howcome.service.phrases import say
from howcome.service.setup.settings import Settings
from howcome.service.turn import Result, Turn
from howcome.service.warm_up import warm_up, warm_up_agents

TURN_SECONDS = 30  # a gateway waits for 45, and Rasa's REST channel for 60
TURNS_AT_ONCE = 6  # in the serving process

# The revision of each registered agent that a process may load. With none, it is the one process
# for all bundled worlds. Seldom does a turn need two.
_Registered = frozenset[tuple[str, str]]

logger = logging.getLogger(__name__)


@contextmanager
def isolating_assistant(
    settings: Settings, embed: Embed, encoders: CrossEncoders | None, *, jobs: bool
) -> Iterator[Assistant]:
    """One that is warmed up, and loads no agent in this process."""
    agents = Agents(settings, may_load=lambda name, revision: False)
    assistant = Assistant.open(settings, embed, encoders=encoders, jobs=jobs, agents=agents)
    models = {"embed": embed, "encoders": encoders, "model": assistant.catalogue.model}
    shared: dict[str, object] = {name: each for name, each in models.items() if each}
    shared["person_store"] = assistant.person_store  # a process of low priority must hold no lock

    def isolate(registered: _Registered) -> Isolated[Assistant]:
        build = partial(_open, settings, jobs, frozenset(dict(registered)))
        return Isolated(build, Limits.of(settings), **shared)

    preload(__name__)
    with closing(Pool(isolate, TURN_SECONDS)) as pool:
        warming = pool.start(frozenset(), _warm_up)
        warm_up(assistant.catalogue)
        wait([warming])
        yield replace(assistant, dispatch=_Dispatcher(pool).work_out)


class _Dispatcher:
    def __init__(self, pool: Pool[_Registered, Assistant]) -> None:
        self._pool = pool
        self._at_once = threading.Semaphore(TURNS_AT_ONCE)

    def work_out(self, turn: Turn, here: Callable[[Turn], Result]) -> Result:
        try:
            with self._at_once:
                return here(turn)
        except ElsewhereError as error:
            return self._elsewhere(turn, error, frozenset())

    def _elsewhere(self, turn: Turn, needed: ElsewhereError, registered: _Registered) -> Result:
        if needed.revision:
            registered |= {(needed.name, needed.revision)}
        names = sorted(dict(registered))
        task = partial(_work_out, turn, self._pool.waiting(registered))
        try:
            return self._pool.run(registered, task)
        except ElsewhereError as error:
            return self._elsewhere(turn, error, registered)
        except FullError:
            if turn.incoming.event:
                raise  # it is still due, and so comes again
            return turn.unanswered(say("agents_busy"))
        except OverdueError:
            logger.warning("The agent %s is slow to answer.", needed.name)
            return turn.unanswered(say("agent_slow"), names)
        except (InputError, StoppedError) as error:  # it may name the server's files
            logger.error("The agent %s cannot be used: %s", needed.name, error)
            return turn.unanswered(say("cannot_load"), names)


def _open(settings: Settings, jobs: bool, registered: frozenset[str], **shared: Any) -> Assistant:
    agents = Agents(settings, may_load=lambda name, revision: not revision or name in registered)
    return Assistant.open(settings, jobs=jobs, agents=agents, **shared)


def _warm_up(assistant: Assistant) -> None:
    warm_up_agents(assistant.catalogue)


def _work_out(turn: Turn, waiting: int, assistant: Assistant) -> Result:
    searches = assistant.searches.shared_with(waiting, has_jobs=bool(turn.person.focus.jobs))
    return replace(assistant, searches=searches).work_out(turn)
