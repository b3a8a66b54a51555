"""Pictures of ways and states, as files in the cache."""

import hashlib
import json
import os
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from howcome.rl_explain import Answer, World
from howcome.rl_explain.observer.survey import Decision
from howcome.rl_explain.render.pictures.png import draw_png
from howcome.rl_explain.render.pictures.text import draw_text
from howcome.rl_explain.render.pictures.trace import Trace
from howcome.rl_explain.rollouts.table import as_table, episodes_of
from howcome.service.catalogue.agents import Agent
from howcome.service.messages import Image
from howcome.service.phrases import say
from howcome.service.setup.whole_file import whole_file

SECONDS_KEPT = 30 * 24 * 3600  # since a picture was last put into a reply
MAX_BYTES = 256 * 2**20
PRUNE_SECONDS = 60


class Pictures:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._promised: dict[str, tuple[World, Sequence[Trace]]] = {}
        self._next_pruning = 0.0

    def play(self, agent: Agent, *others: Trace) -> Image:
        """The agent's way beside others, which can also be played and asked about."""
        ways = [agent.trace, *others]
        drawing = draw_text(agent.world, ways)
        views = agent.solved.player(ways, partial(_question, agent))
        data = json.dumps(views, separators=(",", ":"))
        path = self._path(drawing + data)
        self._write(path, lambda: draw_png(agent.world, ways, agent.solved.policy))
        if not views:
            return Image(str(path), drawing)
        self._write(path.with_suffix(".json"), data.encode)
        return Image(str(path), drawing, str(path.with_suffix(".json")))

    def of_runs(self, agent: Agent, answer: Answer) -> Image:
        """The episodes of an answer from runs. In characters, it is the table of their returns."""
        # matplotlib is slow to import.
        from howcome.rl_explain.rollouts.curves import draw_curves
        from howcome.rl_explain.rollouts.player import view_of

        world, episodes = agent.run_world, episodes_of(answer)
        path = self._path(repr((agent.title, agent.revision, episodes)))
        self._write(path, partial(draw_curves, world, episodes))

        def views() -> bytes:
            found = view_of([world, world], episodes, partial(_episode_question, agent))
            return json.dumps(found, separators=(",", ":")).encode()

        if not (episodes and all(episode.actions for episode in episodes.values())):
            return Image(str(path), as_table(answer))
        self._write(path.with_suffix(".json"), views)
        return Image(str(path), as_table(answer), str(path.with_suffix(".json")))

    def promise(self, world: World, ways: Sequence[Trace]) -> Image:
        """An image whose file `ready` will write. A lesson has many, and shows few."""
        drawing = draw_text(world, ways)
        path = self._path(drawing)
        self._promised[str(path)] = world, ways
        return Image(str(path), drawing)

    def ready(self, image: Image) -> Image:
        if promised := self._promised.get(image.path):  # kept, since the file may be deleted
            self._write(Path(image.path), partial(draw_png, *promised))
        return image

    def _path(self, content: str) -> Path:
        return self._folder / f"{hashlib.sha256(content.encode()).hexdigest()[:24]}.png"

    def _write(self, path: Path, content: Callable[[], bytes]) -> None:
        try:
            os.utime(path)  # it has been shown again
        except FileNotFoundError:
            self._prune()
            with whole_file(path, mode=0o600) as file:
                file.write(content())

    def _prune(self) -> None:
        """Other processes may be writing and pruning too."""
        if time.monotonic() < self._next_pruning:
            return
        self._next_pruning = time.monotonic() + PRUNE_SECONDS
        found = []
        for path in self._folder.glob("*"):
            with suppress(FileNotFoundError):
                status = path.stat()
                found.append((status.st_mtime, status.st_size, path))
        total = 0
        for shown_at, size, path in sorted(found, reverse=True):
            total += size
            if total > MAX_BYTES or shown_at < time.time() - SECONDS_KEPT:
                path.unlink(missing_ok=True)


def _episode_question(agent: Agent, step: int, action: str) -> str:
    world = agent.run_world
    moment = say("of_episode", step=step, seed=world.options.seed)
    return say("clicked", agent=agent.title, moment=moment, action=world.actions.phrase(action))


def _question(agent: Agent, decision: Decision, step: int | None, action: str) -> str:
    """It names all that it needs, since it may be asked long after the picture was shown."""
    world = agent.world
    if step is None:
        # From later in a run, a cell does not tell the state: the tank may be emptier.
        if agent.skipped and len(world.place) < len(world.model.features):
            return ""
        moments = [say("from_place", place=world.locate(decision.state))]
    else:
        moments = [say("at_step", step=agent.skipped + step)]
        if agent.start and not agent.skipped:
            moments.insert(0, say("from_place", place=world.locate(world.model.start)))
    phrase = world.model.named[action].phrase
    return say("clicked", agent=agent.title, moment=", ".join(moments), action=phrase)
