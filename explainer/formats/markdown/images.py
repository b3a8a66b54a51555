"""Finds the file of an image that Markdown refers to."""

import re
from collections.abc import Mapping
from pathlib import PurePath
from urllib.parse import unquote

from howcome.explainer.authoring.outline import Entry, Place
from howcome.explainer.authoring.pictures import picture_problem, unpack_picture
from howcome.explainer.formats.markdown.inline import Image
from howcome.explainer.formats.source import Source


def picture(
    source: Source, embedded: Mapping[str, bytes], image: Image, line: int
) -> Entry | None:
    """An image that cannot be shown is no reason to refuse notes written for another use."""
    file = unquote(re.sub(r"(?<=\.\w{3})[?#].*", "", image.address))
    if file in embedded:
        file = str(unpack_picture(embedded[file], PurePath(file).suffix))
    problem = picture_problem(file, source.path.parent, source.root)
    # Obsidian finds a picture by its name anywhere, and a site has a root of its own.
    namesake = source.folder and source.folder.files.get(PurePath(file).name.casefold())
    if problem and namesake:
        file = str(namesake)
        problem = picture_problem(file, source.root)
    if problem:
        source.findings.warn(Place(line), problem)
        return None
    entry = Entry("picture", file, Place(line))
    entry.add("drawing", " ".join(image.description.split()))
    return entry
