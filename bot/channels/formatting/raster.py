"""Any picture of a topic or an agent as a PNG that Slack and Telegram both show."""

import math
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from xml.etree.ElementTree import tostring

import resvg_py
from defusedxml.ElementTree import fromstring
from PIL import Image, ImageOps

MAX_PIXELS = 1600 * 1600  # which keeps any PNG below Telegram's 10 MB
MAX_SIDE = 4096  # a Telegram photo's sides add up to at most 10,000
SVG_SIDE = 1000
MAX_RATIO = 20  # of a Telegram photo's sides


def as_png(path: Path) -> bytes | None:
    """On white, since dark lines vanish in a dark theme. None if the file cannot be read."""
    try:
        data = path.read_bytes()
        raster = _rendered(data) if path.suffix.lower() == ".svg" else data
        picture = _resizable(Image.open(BytesIO(raster)))
        scale = math.sqrt(MAX_PIXELS / (picture.width * picture.height))
        longest = min(int(max(picture.size) * scale), MAX_SIDE)
        picture.thumbnail((longest, longest))
        upright = ImageOps.exif_transpose(picture).convert("RGBA")
    except Exception:  # the decoders have no common error for a broken file
        return None
    shortest = max(upright.size) // MAX_RATIO + 1
    sheet = Image.new("RGB", [max(side, shortest) for side in upright.size], "white")
    sheet.paste(upright, mask=upright)
    sheet.save(png := BytesIO(), "PNG")
    return png.getvalue()


def _resizable(picture: Image.Image) -> Image.Image:
    """Pillow drops thin lines when it shrinks a palette's picture, and clips 16 bits to white."""
    if picture.mode.startswith("I"):
        return picture.point(lambda level: level / 256).convert("L")
    if picture.mode == "1":
        return picture.convert("L")
    return picture.convert("RGBA") if picture.mode == "P" else picture


def _rendered(svg: bytes) -> bytes:
    root = fromstring(svg)
    for element in root.iter():
        for name, value in element.items():
            if name.endswith("href") and not value.startswith(("#", "data:")):
                del element.attrib[name]  # resvg would draw any file of this machine
    return resvg_py.svg_to_bytes(
        tostring(root, encoding="unicode"),
        width=SVG_SIDE,
        height=SVG_SIDE,
        dpi=96,
        font_dirs=_font_folders(),
        font_family="DejaVu Sans",
        sans_serif_family="DejaVu Sans",
        serif_family="DejaVu Serif",
        monospace_family="DejaVu Sans Mono",
    )


def _font_folders() -> list[str]:
    """Matplotlib's, since a server may have no fonts. Importing it would take a second."""
    spec = find_spec("matplotlib")
    return [str(Path(spec.origin).parent / "mpl-data/fonts/ttf")] if spec and spec.origin else []
