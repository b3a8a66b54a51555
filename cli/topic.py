"""`howcome topic`: write, check and publish topics of your own."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer
from rich.table import Table

from howcome.cli import topic_views
from howcome.cli.console import (
    BAD_INPUT,
    FAILURE,
    JsonFlag,
    err,
    exit_on,
    out,
    print_json,
    progress_bar,
)
from howcome.cli.enrich import Enrichment
from howcome.cli.members import PublicFlag, SharingFlag
from howcome.cli.output_files import ForceFlag, protect
from howcome.cli.session import read_settings
from howcome.cli.topic_reading import load_models, read_file
from howcome.cli.topic_views import Named, find_topic

if TYPE_CHECKING:
    from howcome.explainer import Fact, Topic
    from howcome.explainer.authoring.editions import Changes
    from howcome.explainer.formats.coverage.comparison import Omission
    from howcome.explainer.formats.files import Reading

BLOCKS_SHOWN = 40
WARNINGS_SHOWN = 10

app = typer.Typer(
    help="Turn notes, a document, a deck or an ontology into a lesson.", no_args_is_help=True
)

File = Annotated[
    Path,
    typer.Argument(
        help="Notes (.md, .txt), a document (.pdf, .docx, .pptx, .html, .ipynb), a deck or table "
        "(.txt, .csv, .tsv, .xlsx), YAML, RDF, or a folder of them."
    ),
]


@app.command()
def new(
    file: Annotated[
        Path, typer.Argument(help="A .md, .csv, .tsv, .xlsx, .yaml or .ttl file.")
    ] = Path("topic.md"),
    as_json: JsonFlag = False,
) -> None:
    """Write a starter file."""
    from howcome.service.catalogue.starters import write_starter

    file = file if file.suffix else Path(f"{file}.md")
    with _bad_input(), exit_on(OSError, code=BAD_INPUT):
        write_starter(file)
    _tell({"file": str(file)}, f"Wrote {file}. Edit it, then: howcome topic check {file}", as_json)


@app.command()
def check(file: File, as_json: JsonFlag = False) -> None:
    """Report every problem of a file, and what would most improve its lesson."""
    from howcome.explainer.authoring.advice import advice
    from howcome.explainer.authoring.outline import excerpt

    reading = read_file(file)
    topic = reading.topic
    if as_json:
        print_json(_described(reading) | {"advice": list(advice(topic))})
        return
    out.print(f"{topic.title}: {_size(topic)}", style="bold")
    for block in topic.blocks[:BLOCKS_SHOWN]:
        size = f"{len(block.facts):>5}"
        if len(topic.key_points) < len(topic.facts):
            size = f"{sum(fact.key for fact in block.facts):>5} of {len(block.facts):>2}"
        out.print(f"{size}  {block.title}")
    if len(topic.blocks) > BLOCKS_SHOWN:
        out.print(f"       and {len(topic.blocks) - BLOCKS_SHOWN:,} more blocks")
    for warning in reading.warnings:
        out.print(f"{file}: {warning}", style="yellow", soft_wrap=True)
    if omissions := _omissions(reading):
        out.print("\nWords left out", style="bold")
    for file_name, omission in omissions[:BLOCKS_SHOWN]:
        place = replace(omission.place, file=file_name)
        example = f"{place}: {excerpt(omission.text)}".removeprefix(": ")
        out.print(f"{omission.words:>5}  {omission.rule} ({example})", soft_wrap=True)
    if tips := list(advice(topic)):
        out.print("\nWhat would help most", style="bold")
        out.print("\n".join(f"- {tip}" for tip in tips), soft_wrap=True)


@app.command()
def draft(
    file: File,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", help="A .md file, with pictures beside it.", show_default="stdout"
        ),
    ] = None,
    force: ForceFlag = False,
    enrich: Annotated[
        bool,
        typer.Option("--enrich", help="Have a language model add wordings and questions."),
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Write what was read as Markdown, which you can edit and add."""
    from howcome.explainer.formats import files

    if output and output.suffix.lower() not in (".md", ".markdown"):
        raise typer.BadParameter(f"{output} must end in .md")
    protect(output, force)
    enrichment = Enrichment() if enrich else None
    models = load_models() if file.exists() else None
    with _bad_input(), exit_on(OSError, code=BAD_INPUT), progress_bar("Reading") as progress:
        folder = output.parent.resolve(strict=True) if output else None
        reading, text = files.draft(file, folder, progress, enrichment, models)
        if output:
            protect(output, force)  # reading may have taken minutes
            output.write_text(text, "utf-8")
    _warn(file, reading)
    described = _described(reading) | ({"enriched": enrichment.summary} if enrichment else {})
    if output:
        told = f"Wrote {output}: {_size(reading.topic)}. Edit it, then: howcome topic add {output}"
        _tell({"file": str(output), **described}, told, as_json)
    elif as_json:
        print_json({"markdown": text, **described})
    else:
        typer.echo(text, nl=False)


@app.command()
def add(
    file: File,
    name: Annotated[
        str | None, typer.Option(help="The topic's name.", show_default="the file's stem")
    ] = None,
    replace_other: Annotated[
        bool, typer.Option("--replace", help="Replace an unrelated topic that has the name.")
    ] = False,
    public: PublicFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Make a topic available, also to a running bot. Add it again after an edit."""
    from howcome.service.catalogue.drafts import Drafts
    from howcome.service.catalogue.indexes import Indexes
    from howcome.service.catalogue.library import Library, topic_name
    from howcome.service.inference.embedder import Embedder
    from howcome.service.inference.sentence_model import fetch_sentence_model

    settings = read_settings()
    reading = read_file(file)
    with _bad_input():
        topic = replace(reading.topic, id=topic_name(reading.topic.id if name is None else name))
    _warn(file, reading)
    library = Library(settings.home)
    verb = "Updated" if library.is_added(topic.id) else "Added"
    embed = Embedder(fetch_sentence_model(settings))
    with _bad_input(), progress_bar("Indexing") as progress:
        index = Indexes(settings, embed, progress).tables
        changes = Drafts(settings.home).publish(topic, index, replace=replace_other)
    if public:
        library.sharing.share(topic.id, is_public=True)
    told = f'{verb} {topic.title}: {_size(topic)}. In the chat, say "explain {topic.id}".'
    told = "\n".join([*_listed(changes), told])
    _tell({"name": topic.id, **_described(reading), "changes": asdict(changes)}, told, as_json)


def _listed(changes: "Changes") -> Iterator[str]:
    """Give the lines that say what a new edition has changed. Every lost edit has one."""
    from howcome.explainer.authoring.outline import excerpt

    yield from (f"Lost with its passage: {text}" for text in changes.lost_edits)
    yield from (f"Changed key point: {point.after}" for point in changes.changed_points)
    yield from (f"New key point: {excerpt(text)}" for text in changes.new_points)
    yield from (f"Removed key point: {excerpt(text)}" for text in changes.removed_points)


@app.command()
def share(name: str, is_public: SharingFlag, as_json: JsonFlag = False) -> None:
    """Open a topic to anonymous visitors, or keep it for the people who are let in."""
    from howcome.service.catalogue.library import Library

    library = Library(read_settings().home)
    with _bad_input():
        topic = library.named(name)
    library.sharing.share(topic.id, is_public=is_public)
    told = f"{topic.title} is {'public' if is_public else 'private'}."
    _tell({"name": topic.id, "public": is_public}, told, as_json)


@app.command("list")
def list_topics(as_json: JsonFlag = False) -> None:
    """List the topics that the bot can teach."""
    from howcome.service.catalogue.library import Library

    library = Library(read_settings().home)
    rows = [
        {
            "name": topic.id,
            "title": topic.title,
            "blocks": len(topic.blocks),
            "facts": len(topic.facts),
            "origin": "added" if library.is_added(topic.id) else "bundled",
            "public": library.sharing.is_public(topic.id),
        }
        for topic in library.topics().values()
    ]
    if as_json:
        print_json(rows)
        return
    table = Table(*rows[0], box=None)
    for row in rows:
        table.add_row(*map(str, row.values()))
    out.print(table)


@app.command()
def remove(name: str, as_json: JsonFlag = False) -> None:
    """Take an added topic away. Learners' progress is kept, in case it comes back."""
    from howcome.service.catalogue.drafts import Drafts
    from howcome.service.catalogue.indexes import Indexes
    from howcome.service.catalogue.library import Library, topic_name

    settings = read_settings()
    with _bad_input(), exit_on(OSError, code=FAILURE):
        Library(settings.home).remove(name)
        Drafts(settings.home).discard(name)
        Indexes(settings, embed=None).remove(topic_name(name))
    _tell({"removed": name}, f"Removed {name}.", as_json)


@app.command()
def export(
    topic: Named,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="A .ttl or .yaml file, with pictures.")
    ] = None,
    format: Annotated[
        Literal["turtle", "yaml"], typer.Option(help="What to print, without --output.")
    ] = "turtle",
    force: ForceFlag = False,
) -> None:
    """Write a topic as Turtle or YAML, without loss."""
    from howcome.explainer.formats.files import save_topic, topic_text

    found = find_topic(topic)
    if output:
        protect(output, force)
        with _bad_input(), exit_on(OSError, code=BAD_INPUT):
            save_topic(found, output)
        err.print(f"Wrote {output}.")
        return
    suffix = ".ttl" if format == "turtle" else ".yaml"
    typer.echo(topic_text(found, suffix, Path(topic).parent), nl=False)


app.command()(topic_views.graph)
app.command()(topic_views.preview)
app.command()(topic_views.report)


@contextmanager
def _bad_input() -> Iterator[None]:
    from howcome.explainer import TopicError

    with exit_on(TopicError, code=BAD_INPUT):
        yield


def _warn(file: Path, reading: "Reading") -> None:
    for warning in reading.warnings[:WARNINGS_SHOWN]:
        err.print(f"{file}: {warning}", style="yellow", soft_wrap=True)
    if (more := len(reading.warnings) - WARNINGS_SHOWN) > 0:
        err.print(f"and {more:,} more warnings; `howcome topic check` lists all", style="yellow")
    if rules := dict.fromkeys(omission.rule for _, omission in _omissions(reading)):
        told = f"Left out: {'; '.join(rules)}. `howcome topic check` shows where."
        err.print(told, style="dim", soft_wrap=True)


def _omissions(reading: "Reading") -> list[tuple[str, "Omission"]]:
    """List what each rule has left out of each file, the most words first."""
    found = [(part.file, omission) for part in reading.coverage for omission in part.omissions]
    return sorted(found, key=lambda pair: -pair[1].words)


def _tell(result: object, text: str, as_json: bool) -> None:
    if as_json:
        print_json(result)
    else:
        out.print(text, soft_wrap=True)


def _size(topic: "Topic") -> str:
    counts = {
        "block": len(topic.blocks),
        "fact": len(topic.facts),
        "key point": len(topic.key_points),
        "question": len(topic.question_by_id),
    }
    return ", ".join(f"{count:,} {noun}{'s' * (count != 1)}" for noun, count in counts.items())


def _described(reading: "Reading") -> dict[str, object]:
    from howcome.explainer import Role

    topic = reading.topic
    blocks = [
        {
            "id": block.id,
            "title": block.title,
            "chapter": block.chapter,
            "after": block.after,
            "facts": list(map(_fact, block.facts)),
        }
        for block in topic.blocks
    ]
    questions = [
        {"fact": q.fact, "prompt": q.prompt, "answer": q.answer, "wrong": q.distractors}
        for q in topic.question_by_id.values()
    ]
    warnings = [
        asdict(warning.place) | {"message": warning.message} for warning in reading.warnings
    ]
    return {
        "title": topic.title,
        "warnings": warnings,
        "coverage": list(map(asdict, reading.coverage)),
        "blocks": blocks,
        "background": [_fact(replace(fact, role=Role.BACKGROUND)) for fact in topic.background],
        "questions": questions,
    }


def _fact(fact: "Fact") -> dict[str, object]:
    return {
        "id": fact.id,
        "text": fact.text,
        "key": fact.key,
        "role": fact.role,
        "supports": fact.supports,
        "scope": fact.scope,
        "terms": fact.terms,
        "essential": fact.essential,
        "complexity": fact.complexity,
        "requires": fact.requires,
        "source": fact.source,
        "pictures": [
            {"file": picture.path.name, "drawing": picture.drawing} for picture in fact.pictures
        ],
    }
