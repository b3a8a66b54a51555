"""The archive that holds an Office document, and what can be wrong with it."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from lxml.etree import _Element as Element

from howcome.explainer.authoring.outline import UnreadableError
from howcome.explainer.formats.source import MAX_ILLUSTRATED_BYTES, Source, limit_expansion

MAX_UNPACKED_BYTES = 2 * MAX_ILLUSTRATED_BYTES
RELATIONSHIP = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"

# Office wraps an encrypted document in the container that its old formats had.
_COMPOUND_FILE = bytes.fromhex("d0cf11e0a1b11ae1")
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")
_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")
# The libraries have no error of their own for a damaged file.
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError, SyntaxError, RuntimeError),
    *(ArithmeticError, AttributeError, LookupError, TypeError, ValueError),
)


@contextmanager
def opened(source: Source, kind: str) -> Iterator[io.BytesIO]:
    """The file, if it is within the limits. Damage that shows while it is read is reported."""
    if source.content.startswith(_COMPOUND_FILE):
        if _ENCRYPTED in source.content:
            raise UnreadableError("the file is protected by a password; save a copy without one")
        suffix = source.path.suffix.lower()
        raise UnreadableError(f"this is in the format of Office 97-2003; save it as {suffix}")
    try:
        _limit_size(zipfile.ZipFile(io.BytesIO(source.content)).infolist())
        yield transitional(source.content)
    except _DAMAGE as error:
        raise UnreadableError(f"this is not a {kind}, or it is damaged") from error


def transitional(content: bytes) -> io.BytesIO:
    """Give a Strict file the namespaces of the usual kind, which alone the libraries know."""
    archive, file = zipfile.ZipFile(io.BytesIO(content)), io.BytesIO()
    if not _STRICT.search(archive.read("_rels/.rels")):
        return io.BytesIO(content)
    with zipfile.ZipFile(file, "w") as copy:
        for name in dict.fromkeys(archive.namelist()):
            part = archive.read(name)
            if name.endswith((".xml", ".rels")):
                part = _STRICT.sub(rb"http://schemas.openxmlformats.org/\1/2006/", part)
            copy.writestr(name, part)
    return file


def name_of(element: Element) -> str:
    """The tag without its namespace. A comment or an entity has none."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def _limit_size(members: list[zipfile.ZipInfo]) -> None:
    limit_expansion(
        sum(member.file_size for member in members if "/media/" not in member.filename)
    )
    if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
        limit = MAX_UNPACKED_BYTES // 2**20
        raise UnreadableError(f"the file expands to more than {limit} MB, the limit")
