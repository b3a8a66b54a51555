"""Reading and writing topic files. A file's suffix decides its format."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from howcome.explainer.authoring.assembly import assemble
from howcome.explainer.authoring.outline import (
    Entry,
    Place,
    Problem,
    Problems,
    UnreadableError,
    folder_of,
)
from howcome.explainer.authoring.outlining import outline_of
from howcome.explainer.authoring.pictures import store_picture
from howcome.explainer.formats import (
    delimited,
    documents,
    folders,
    markdown,
    rdf,
    vocabulary,
    workbook,
    yaml_notes,
)
from howcome.explainer.formats.coverage.comparison import Coverage, compare
from howcome.explainer.formats.coverage.ledger import Ledger
from howcome.explainer.formats.source import (
    MAX_BYTES,
    MAX_ILLUSTRATED_BYTES,
    Folder,
    Progress,
    Reader,
    Source,
    no_progress,
)
from howcome.explainer.key_points.models import AuthoringModels
from howcome.explainer.topic import Topic, TopicError

MAX_ERRORS_TOLD = 100

READERS: Mapping[str, Reader] = {
    **dict.fromkeys((".md", ".markdown", ".mdx", ".qmd", ".rmd"), markdown.read),
    ".txt": delimited.read_text,
    **dict.fromkeys((".csv", ".tsv"), delimited.read),
    **dict.fromkeys(documents.SUFFIXES, documents.read),
    ".xlsx": workbook.read,
    **dict.fromkeys((".yaml", ".yml"), yaml_notes.read),
    **dict.fromkeys((".ttl", ".nt"), rdf.read_turtle),
    **dict.fromkeys((".rdf", ".rdfs", ".owl", ".xml"), rdf.read_xml),
    **dict.fromkeys((".jsonld", ".json"), rdf.read_json),
}
# How a file starts, what it then is, and the suffixes under which it can be read.
_SIGNATURES = (
    (b"%PDF-", "a PDF", (".pdf",)),
    (b"PK\x03\x04", "an Office document or another archive", (".docx", ".pptx", ".xlsx")),
)
ILLUSTRATED = (".docx", ".pdf", ".pptx", ".ipynb")
WRITERS: Mapping[str, Callable[[Entry], str]] = {
    ".ttl": vocabulary.write,
    ".yaml": yaml_notes.write,
    ".yml": yaml_notes.write,
}


@dataclass(frozen=True)
class Reading:
    """A topic, its warnings, and for each of its files what became of the words."""

    topic: Topic
    warnings: tuple[Problem, ...] = ()
    coverage: tuple[Coverage, ...] = ()


def load_topic(path: Path | str, models: AuthoringModels | None = None) -> Topic:
    """Read the topic in a folder or in a file of any format. Raises `TopicError`.

    With `models`, its key points are chosen better, and more of them get a question.
    """
    return read_topic(Path(path), models=models).topic


def read_topic(
    path: Path, progress: Progress = no_progress, models: AuthoringModels | None = None
) -> Reading:
    """The topic with its warnings. A `TopicError` has a line for each error in the file."""
    reading, _ = _read(Path(path), progress, models)
    if not reading.topic.key_points:  # a draft needs none, since that is where they are marked
        where = " in its draft" if Path(path).suffix.lower() in documents.SUFFIXES else ""
        problem = Problem(Place(), f"there are no key points; mark a fact{where} with 'Key: yes'")
        raise TopicError(_told(Path(path), Problems([problem], list(reading.warnings))))
    return reading


def draft(
    path: Path,
    folder: Path | None,
    progress: Progress = no_progress,
    revise: Callable[[Entry], None] | None = None,
    models: AuthoringModels | None = None,
) -> tuple[Reading, str]:
    """What was read, also as Markdown for a file in `folder`, to which its pictures are copied.

    Without a folder, they are given by their names alone. `revise` may change the outline first.
    """
    reading, outline = _read(path, progress, models)
    if revise:
        revise(outline)
        findings = Problems()
        if (topic := assemble(outline, path, findings, models)) is None:
            raise TopicError(_told(path, findings))
        reading = replace(reading, topic=topic)

    def address_of(file: str) -> str:
        picture = (folder_of(path) / file).resolve()
        if folder is None:
            return picture.name
        return _beside(picture, folder.resolve()).relative_to(folder.resolve()).as_posix()

    return reading, markdown.write(outline, address_of)


def _read(path: Path, progress: Progress, models: AuthoringModels | None) -> tuple[Reading, Entry]:
    findings = Problems()
    try:
        outline, coverage = _outline(path, findings, progress)
        topic = assemble(outline, path, findings, models)
    except UnreadableError as error:
        findings.errors.append(error.problem)
        topic = None
    if topic is None:
        raise TopicError(_told(path, findings))
    return Reading(topic, _by_line(findings.warnings), coverage), outline


def save_topic(topic: Topic, path: Path | str) -> None:
    """Write Turtle or YAML. Pictures from other folders are copied to `pictures` beside it."""
    path = Path(path)
    if path.suffix.lower() not in WRITERS:
        raise TopicError(f"{path}: a topic can be written as {', '.join(WRITERS)}")
    folder = path.parent.resolve(strict=True)
    topic = topic.with_pictures_at(lambda picture: _beside(picture, folder))
    path.write_text(topic_text(topic, path.suffix, folder), "utf-8")


def topic_text(topic: Topic, suffix: str, folder: Path) -> str:
    """The content of a file in `folder`. A picture from elsewhere is given by its name alone."""
    folder = folder.resolve()

    def relative(picture: Path) -> Path:
        is_inside = picture.is_relative_to(folder)
        return picture.relative_to(folder) if is_inside else Path(picture.name)

    return WRITERS[suffix.lower()](outline_of(topic.with_pictures_at(relative)))


def copy_picture(picture: Path, folder: Path) -> Path:
    """Store a copy of a picture in a folder, and return its path."""
    return store_picture(picture.read_bytes(), picture.suffix, folder)


def _beside(picture: Path, folder: Path) -> Path:
    is_inside = picture.is_relative_to(folder)
    return picture if is_inside else copy_picture(picture, folder / "pictures")


def _outline(
    path: Path, findings: Problems, progress: Progress
) -> tuple[Entry, tuple[Coverage, ...]]:
    if not path.is_dir():
        outline, coverage = _checked(Source(path, _content(path), findings, progress))
        return outline, (coverage,)
    coverages = []

    def read_note(file: Path, found: Problems, folder: Folder) -> Entry:
        note, coverage = _checked(Source(file, _content(file), found, folder=folder))
        if coverage.kept:
            coverages.append(replace(coverage, file=file.relative_to(folder.root).as_posix()))
        return note

    return folders.read(path.resolve(), read_note, READERS, findings, progress), tuple(coverages)


def _checked(source: Source) -> tuple[Entry, Coverage]:
    """Read a file, and compare the words that it shows with those that were read."""
    outline = _reader(source)(source)
    ledger = Ledger() if source.findings.errors else source.ledger
    return outline, compare(ledger, outline, source.findings)


def _reader(source: Source) -> Reader:
    suffix = source.path.suffix.lower()
    if suffix not in READERS:
        raise UnreadableError(f"a topic's file must end in one of {' '.join(READERS)}")
    for signature, kind, suffixes in _SIGNATURES:
        if source.content.startswith(signature) and suffix not in suffixes:
            endings = " or ".join(suffixes)
            raise UnreadableError(f"this is {kind}; to be read, its name must end in {endings}")
    return READERS[suffix]


def _content(path: Path) -> bytes:
    limit = MAX_ILLUSTRATED_BYTES if path.suffix.lower() in ILLUSTRATED else MAX_BYTES
    try:
        if path.stat().st_size > limit:
            raise UnreadableError(f"the file is larger than {limit // 2**20} MB, the limit")
        if not path.is_file():
            raise UnreadableError("this is not a file")
        return path.read_bytes()
    except OSError as error:
        raise UnreadableError(error.strerror or str(error)) from error


def _by_line(problems: list[Problem]) -> tuple[Problem, ...]:
    return tuple(
        sorted(
            dict.fromkeys(problems), key=lambda problem: (problem.place.file, problem.place.line)
        )
    )


def _told(path: Path, findings: Problems) -> str:
    problems = _by_line(findings.errors) + _by_line(findings.warnings)
    lines = [f"{path}: {problem}" for problem in problems[:MAX_ERRORS_TOLD]]
    if len(problems) > MAX_ERRORS_TOLD:
        lines.append(f"and {len(problems) - MAX_ERRORS_TOLD:,} more problems")
    return "\n".join(lines)
