"""Pictures of ways and states, as files in the cache."""

import hashlib
import tempfile
from collections.abc import Sequence
from pathlib import Path

from howcome.rl_explain import Answer, World
from howcome.rl_explain.render.episodes import as_table, episodes_of
from howcome.rl_explain.render.pictures.curves import draw_curves
from howcome.rl_explain.render.pictures.png import draw_png
from howcome.rl_explain.render.pictures.text import draw_text
from howcome.rl_explain.render.pictures.trace import Trace
from howcome.service.messages import Image


class Pictures:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._promised: dict[str, tuple[World, Sequence[Trace]]] = {}

    def draw(self, world: World, ways: Sequence[Trace]) -> Image:
        return self.ready(self.promise(world, ways))

    def of_runs(self, world: World, answer: Answer) -> Image:
        """The episodes of an answer from runs. In characters, it is the table of their returns."""
        episodes = episodes_of(answer)
        path = (
            self._folder
            / f"{hashlib.sha256(repr((world.name, episodes)).encode()).hexdigest()[:24]}.png"
        )
        if not path.exists():
            self._folder.mkdir(parents=True, exist_ok=True)
            with tempfile.NamedTemporaryFile(dir=self._folder, delete=False) as file:
                file.write(draw_curves(world, episodes))
            Path(file.name).replace(path)
        return Image(str(path), as_table(answer))

    def promise(self, world: World, ways: Sequence[Trace]) -> Image:
        """An image whose file `ready` will write. A lesson has many, and shows few."""
        drawing = draw_text(world, ways)
        path = self._folder / f"{hashlib.sha256(drawing.encode()).hexdigest()[:24]}.png"
        self._promised[str(path)] = world, ways
        return Image(str(path), drawing)

    def ready(self, image: Image) -> Image:
        promised = self._promised.pop(image.path, None)
        if promised and not Path(image.path).exists():
            self._folder.mkdir(parents=True, exist_ok=True)
            with tempfile.NamedTemporaryFile(dir=self._folder, delete=False) as file:
                file.write(draw_png(*promised))
            Path(file.name).replace(image.path)
        return image
