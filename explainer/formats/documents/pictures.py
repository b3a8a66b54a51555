"""The pictures of a document, in formats that a chat can show."""

import base64
import hashlib
import io
import re
import warnings
from typing import TYPE_CHECKING
from urllib.parse import unquote, unquote_to_bytes, urlsplit

from howcome.explainer.authoring.outline import Place, excerpt
from howcome.explainer.authoring.pictures import MAX_BYTES
from howcome.explainer.formats.documents.blocks import Kind, Span
from howcome.explainer.formats.markdown.inline import is_remote
from howcome.explainer.formats.source import Source

if TYPE_CHECKING:
    from PIL.Image import Image

MIN_SIDE = 4  # pixels; anything thinner is a spacer or a rule
MAX_SIDE = 1600  # of a picture that has to be written anew

_SHOWN = {"PNG": ".png", "JPEG": ".jpg", "GIF": ".gif"}
_CONVERTED = ("WEBP", "AVIF", "BMP", "TIFF")
# What programs put where the author wrote no description.
_FILE_NAME = re.compile(r".*\.(png|jpe?g|gif|svg|bmp|tiff?|webp|[ew]mf)|\S*_\S*", re.IGNORECASE)
_SVG = re.compile(rb"(\xef\xbb\xbf)?\s*(<[?!][^>]*>\s*)*<svg\b")


class Pictures:
    """Each method gives the span that shows the picture, or none if it cannot be shown."""

    def __init__(self, source: Source) -> None:
        self.files: dict[str, bytes] = {}
        self.place = ""  # of those that are being read, where the format has pages or slides
        self._source = source
        self._missing: dict[str, dict[str, None]] = {}  # places by cause

    def embedded(self, content: bytes, description: str = "") -> list[Span]:
        from PIL import Image  # slow to import

        if _SVG.match(content):
            return self._keep(content, ".svg", description)
        try:
            with warnings.catch_warnings(action="ignore"):
                warnings.simplefilter("error", Image.DecompressionBombWarning)
                image = Image.open(io.BytesIO(content), formats=(*_SHOWN, *_CONVERTED))
                if min(image.size) < MIN_SIDE:
                    return []
                if image.format in _SHOWN and len(content) <= MAX_BYTES:
                    return self._keep(content, _SHOWN[image.format], description)
                return self.drawn(image, description)
        except (
            *(OSError, SyntaxError, ValueError),
            *(Image.DecompressionBombError, Image.DecompressionBombWarning),
        ):
            return self._left_out("damaged, too large or in a format such as EMF are left out")

    def drawn(self, image: "Image", description: str = "") -> list[Span]:
        image.thumbnail((MAX_SIDE, MAX_SIDE))
        is_photograph = image.getcolors(2**14) is None and not image.has_transparency_data
        file = io.BytesIO()
        if is_photograph:
            image.convert("RGB").save(file, "JPEG", quality=90)
        else:
            mode = "RGBA" if image.has_transparency_data else "RGB"
            image.convert(mode).save(file, "PNG", compress_level=3)
        return self._keep(file.getvalue(), ".jpg" if is_photograph else ".png", description)

    def addressed(self, address: str, description: str = "") -> list[Span]:
        """The picture in a `data:` address or in the document's folder. Nothing is fetched."""
        address = address.strip()
        if is_remote(address):
            return [Span(description, Kind.PICTURE, re.sub("^//", "https://", address))]
        try:
            content = _data(address) if address.startswith("data:") else self._file(address)
        except (OSError, RuntimeError, ValueError):
            problem = f"the picture {excerpt(address)} is not in the document's folder"
            self._source.findings.warn(Place(), problem)
            return []
        return self.embedded(content, description)

    def linked(self) -> list[Span]:
        return self._left_out("only linked to, and not in the document, are left out")

    def warn_of_missing(self) -> None:
        """Give one warning for each cause, which names all places."""
        for cause, (first, *others) in self._missing.items():
            also = f" (likewise: {'; '.join(others)})" if others else ""
            self._source.findings.warn(Place(part=first), f"pictures that are {cause}{also}")

    def _left_out(self, cause: str) -> list[Span]:
        self._missing.setdefault(cause, {})[self.place] = None
        return []

    def _file(self, address: str) -> bytes:
        folder, root = self._source.path.parent, self._source.root.resolve()
        parts = urlsplit(address.replace("\\", "/"))
        file = (folder / unquote(parts.path)).resolve()
        if parts.scheme or not (file.is_relative_to(root) and file.is_file()):
            raise FileNotFoundError(address)
        with file.open("rb") as opened:
            return opened.read(4 * MAX_BYTES)

    def _keep(self, content: bytes, suffix: str, description: str) -> list[Span]:
        name = hashlib.sha256(content).hexdigest()[:16] + suffix
        self.files[name] = content
        if _FILE_NAME.fullmatch(description.strip()):
            description = ""
        return [Span(description, Kind.PICTURE, name)]


def _data(address: str) -> bytes:
    header, _, data = address.partition(",")
    content = unquote_to_bytes(data)
    return base64.b64decode(content + b"==") if header.endswith("base64") else content
