"""Pictures of ways and states, as files in the cache."""

import hashlib
import tempfile
from collections.abc import Sequence
from pathlib import Path

from howcome.rl_explain import World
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
