"""A first file for an author to write over."""

import csv
import io
from importlib.resources import files
from pathlib import Path

from howcome.explainer import TopicError, load_topic, save_topic

SUFFIXES = (".md", ".csv", ".tsv", ".xlsx", ".yaml", ".yml", ".ttl")
COLUMN_WIDTH = 32


def write_starter(path: Path) -> None:
    """In the format that the suffix names. An existing file is left alone."""
    suffix = path.suffix.lower().replace(".yml", ".yaml")
    if suffix not in SUFFIXES:
        raise TopicError(f"{path}: a starter file must end in one of {' '.join(SUFFIXES)}")
    if path.exists():
        raise TopicError(f"{path}: the file exists already")
    folder = Path(str(files("howcome") / "data" / "starters"))
    rows = list(csv.reader(io.StringIO((folder / "starter.csv").read_text("utf-8"))))
    match suffix:
        case ".ttl":
            save_topic(load_topic(folder / "starter.yaml"), path)
        case ".tsv":
            path.write_text("".join("\t".join(row) + "\n" for row in rows), "utf-8")
        case ".xlsx":
            _write_workbook(rows, path)
        case _:
            path.write_bytes((folder / f"starter{suffix}").read_bytes())


def _write_workbook(rows: list[list[str]], path: Path) -> None:
    from openpyxl import Workbook
    from openpyxl.utils import get_column_letter

    workbook = Workbook()
    sheet = workbook.worksheets[0]
    for row in rows:
        sheet.append([cell or None for cell in row])
    for number in range(1, sheet.max_column + 1):
        sheet.column_dimensions[get_column_letter(number)].width = COLUMN_WIDTH
    workbook.save(path)
