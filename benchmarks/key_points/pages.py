"""Pages of handbooks and manuals, with a model's label on each of their facts.

pages.yaml names the pages and holds the labels, but none of their text. A fact is known by a
checksum of its first words. It is `key` if a reader would be tested on it, and `noise` if it only
greets, points elsewhere or talks about the text. Every third page is held out.
"""

import re
import subprocess
import zlib
from dataclasses import dataclass
from pathlib import Path

import yaml

from howcome.explainer.authoring.marking import placed_facts
from howcome.explainer.authoring.outline import Problems
from howcome.explainer.formats import markdown
from howcome.explainer.formats.source import Source

FIRST_WORDS = 12


@dataclass(frozen=True)
class Page:
    """`facts` are as the choice of key points gets them, and `labels` has one for each."""

    name: str
    facts: list
    labels: list[str]


def checksum(text):
    """Name a fact by its first words."""
    start = " ".join(re.findall(r"[a-z]+", text.lower())[:FIRST_WORDS])
    return f"{zlib.crc32(start.encode()):08x}"


def facts_of(content):
    """Read a page as the product does, up to the choice of its key points."""
    outline = markdown.read(Source(Path("page.md"), content, Problems()))
    return placed_facts(outline, "chosen")[1]


def contents(clones, part):
    """Give each page of a part, "tuning" or "held-out", from a folder of clones `OWNER/NAME`."""
    entries = yaml.safe_load(Path(__file__).with_name("pages.yaml").read_text("utf-8"))
    for number, entry in enumerate(entries):
        if (number % 3 == 2) == (part == "held-out"):
            show = ["git", "-C", Path(clones, entry["repository"]), "show"]
            yield entry, subprocess.check_output([*show, f"{entry['commit']}:{entry['path']}"])


def pages(clones, part):
    """Read the pages of a part with their labels."""
    for entry, content in contents(clones, part):
        facts = facts_of(content)
        label_of = {name: label for label in ("key", "noise") for name in entry[label].split()}
        labels = [label_of.get(checksum(fact.text), "support") for fact in facts]
        yield Page(entry["path"], facts, labels)
