"""A folder of notes, such as an Obsidian vault or a documentation site, as one topic."""

import os
import re
from collections.abc import Callable, Container, Mapping
from dataclasses import replace
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from howcome.explainer.authoring.names import plain
from howcome.explainer.authoring.outline import (
    Entry,
    Place,
    Problems,
    UnreadableError,
    title_from,
)
from howcome.explainer.formats.markdown.obsidian import template_folders
from howcome.explainer.formats.source import (
    FRONT_PAGES,
    MAX_BYTES,
    Folder,
    Progress,
    limit_depth,
    limit_facts,
)
from howcome.explainer.language.grammar import fixed

MAX_NOTES = 5_000
MAX_ENTRIES = 100_000  # files and folders of any kind
MAX_TOTAL_BYTES = 2**30

# What a site generator reads or writes besides the pages, and what comes with a repository.
_NO_NOTES = re.compile(
    r"\..*|~\$.*|node_modules|__pycache__|_(build|site|book|static|sources|includes|layouts|data)"
    r"|(licen[cs]e|copying|requirements|robots)(\.txt|\.md|-.*\.txt)|.*\.excalidraw\.md",
    re.IGNORECASE,
)
_CONTENTS = ("mkdocs.yml", "_toc.yml", "_quarto.yml", "sidebars.js", "SUMMARY.md", "_sidebar.md")
# Most files of these kinds in a folder are settings or data, and were never meant as notes.
_DATA = (".json", ".xml", ".yaml", ".yml")
_DRAFTS = "_drafts"
_UNREAD_DOCUMENTS = (
    *(".odt", ".odp", ".ods", ".rtf", ".pages", ".epub", ".xls", ".docm", ".pptm", ".ppsx"),
    *(".rst", ".adoc", ".org", ".tex", ".apkg"),
)
_MERGED = ("block", "background", "question")


def read(
    root: Path,
    read_note: Callable[[Path, Problems, Folder], Entry],
    suffixes: Container[str],
    findings: Problems,
    progress: Progress,
) -> Entry:
    """A note that cannot be read is left out with a warning, and the others are taught."""
    files = _files(root, findings)
    templates = set(template_folders(root)) - {root}
    notes = [file for file in files if file.suffix.lower() in suffixes]
    notes = [note for note in notes if templates.isdisjoint(note.parents)]
    notes = _in_reading_order(root, [file for file in notes if file.name not in _CONTENTS], files)
    _keep_limits(notes)
    folder = Folder(root, {file.name.casefold(): file for file in reversed(files)})
    outline, facts = Entry("topic", title_from(root)), 0
    for done, file in enumerate(notes):
        progress(done, len(notes))
        found = Problems()
        try:
            note = read_note(file, found, folder)
        except UnreadableError as error:
            note, found = Entry("topic", ""), Problems()
            found.warn(error.problem.place, f"left out: {error}")
        count = sum(len(block.all("fact")) for block in note.all("block"))
        if count or file.suffix.lower() not in _DATA:
            name = file.relative_to(root).as_posix()
            findings.take(found, name)
            _relocate(note, name)
            _add(note, note.text or folder.title_of(file), outline)
        limit_facts(facts := facts + count)
    return outline


def _files(root: Path, findings: Problems) -> list[Path]:
    """The shallowest first. No symbolic link is followed."""
    files: list[Path] = []
    folders, count = [root], 0
    for folder in folders:  # which grows
        place = folder.relative_to(root)
        limit_depth(len(place.parts))
        for entry in _entries(folder, Place(file=place.as_posix()), findings):
            if (count := count + 1) > MAX_ENTRIES:
                raise UnreadableError(f"it holds more than {MAX_ENTRIES:,} files, the limit")
            is_built = entry.name == "site" and (folder / "mkdocs.yml").exists()
            if _NO_NOTES.fullmatch(entry.name) or is_built:
                continue
            where = Place(file=(place / entry.name).as_posix())
            if entry.is_symlink():
                findings.warn(where, "left out: symbolic links are not followed")
            elif entry.name.casefold() == _DRAFTS:
                findings.warn(where, "left out: it holds unpublished drafts")
            elif Path(entry).suffix.lower() in _UNREAD_DOCUMENTS:
                findings.warn(where, "left out: files of this format are not read")
            elif entry.is_dir():
                folders.append(Path(entry))
            elif entry.is_file():
                files.append(Path(entry))
    return files


def _entries(folder: Path, place: Place, findings: Problems) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as entries:
            return sorted(entries, key=lambda entry: entry.name)
    except OSError as error:
        findings.warn(place, f"left out: {error.strerror}")
        return []


def _keep_limits(notes: list[Path]) -> None:
    if len(notes) > MAX_NOTES:
        raise UnreadableError(f"it holds more than {MAX_NOTES:,} notes, the limit")
    if sum(note.stat().st_size for note in notes) > MAX_TOTAL_BYTES:
        raise UnreadableError(
            f"its notes are larger than {MAX_TOTAL_BYTES // 2**30} GB, the limit"
        )


def _in_reading_order(root: Path, notes: list[Path], files: list[Path]) -> list[Path]:
    """The front page, then what the table of contents names, then the rest by name."""
    front_pages = [note for note in notes if note.parent == root and _is_front_page(note)]
    contents = [file for file in files if file.name in _CONTENTS] + front_pages
    mentions = _mentions(contents[0]) if contents else {}

    def place(note: Path) -> tuple[bool, int, list[tuple[int, list[str | int]]]]:
        *folders, name = note.relative_to(root).with_suffix("").as_posix().casefold().split("/")
        paths = ("/".join([*folders[at:], name]) for at in range(len(folders) + 1))
        mention = next((mentions[path] for path in paths if path in mentions), len(mentions))
        steps = [(2, _natural(folder)) for folder in folders]
        steps.append((int(not _is_front_page(note)), _natural(name)))
        return note not in front_pages, mention, steps

    return sorted(notes, key=place)


def _mentions(contents: Path) -> Mapping[str, int]:
    """The order of all that may be a page's path, in YAML, JavaScript or Markdown alike."""
    try:
        with contents.open(encoding="utf-8", errors="replace") as file:
            text = unquote(file.read(MAX_BYTES)).casefold()
    except OSError:
        return {}
    pieces = (piece.strip("-./ \t") for piece in re.split(r"""[][()<>|"':#,\n]""", text))
    paths = dict.fromkeys(re.sub(r"\.\w{2,8}$", "", piece) for piece in pieces)
    return {path: number for number, path in enumerate(paths)}


def _is_front_page(note: Path) -> bool:
    return note.stem.casefold() in FRONT_PAGES


def _natural(name: str) -> list[str | int]:
    """So that "week 2" comes before "week 10"."""
    return [int(part) if at % 2 else part for at, part in enumerate(re.split(r"(\d+)", name))]


def _relocate(entry: Entry, name: str) -> None:
    """From within its file to within the folder."""
    entry.place = replace(entry.place, file=name)
    if entry.key == "exercise":  # it would close its own note, but not the whole lesson
        entry.key = "question"
    if entry.key == "picture" and entry.text:
        entry.text = str(PurePosixPath(name).parent / entry.text)
    for child in entry.children:
        _relocate(child, name)


def _add(note: Entry, title: str, outline: Entry) -> None:
    """The note's title leads those of its blocks, and its sources."""

    def within(section: str) -> str:
        is_own = plain(section.partition(", ")[0]) == plain(title) or section.startswith(title)
        return section if is_own else fixed("subsection", section=title, title=section)

    blocks = {plain(block.text) for block in note.all("block")}
    for block in note.all("block"):
        block.text = within(block.text) if block.text else title
        (block.first("chapter") or block.add("chapter", title)).text = title
        if note.value("order") == "strict":
            block.add("order", "strict")
        if mode := note.value("key_points"):
            block.add("key_points", mode)
        for earlier in block.all("after"):
            earlier.text = within(earlier.text) if plain(earlier.text) in blocks else earlier.text
        for fact in block.all("fact"):
            source = fact.first("source") or fact.add("source", block.text)
            source.text = within(source.text)
    outline.children += (child for child in note.children if child.key in _MERGED)
