"""What a file shows, and what its reader has left out on purpose."""

from dataclasses import dataclass, field
from enum import StrEnum

from howcome.explainer.authoring.outline import Place

MANGLED = "\N{REPLACEMENT CHARACTER}"  # a converter puts it where it could not read something


class Rule(StrEnum):
    """A reason to leave text out. The value names that text for the author."""

    RUNNING_HEADS = "running heads and page numbers"
    WATERMARKS = "watermarks and stamps"
    FRONT_MATTER = "covers, bylines and front matter"
    CONTENTS = "contents and indexes"
    REFERENCES = "references and acknowledgements"
    FIGURES = "text that is shown as a picture"
    REPEATS = "repeated slides, headings and table headers"
    NAVIGATION = "menus and the site around the text"
    LINKS = "lists of links"
    COMMENTS = "comments"
    STRUCK = "struck-out text"
    HIDDEN = "hidden text"
    PLACEHOLDERS = "placeholders of empty fields"
    MARKUP = "tags and other markup"
    HEADINGS = "headings with no text of their own"
    ABOUT_THE_LESSON = "objectives and notes for instructors"
    EXERCISE_LABELS = "labels of exercises"
    WRONG_OPTIONS = "remarks on wrong options"
    OUTPUTS = "long outputs and warnings"
    HEADER = "rows above the header"
    ANNOTATIONS = "annotations and other languages"
    WARNED = "what a warning names"


@dataclass
class Ledger:
    """`shown` is taken from the file as plainly as can be, apart from the reader's own work."""

    shown: list[tuple[Place, str]] = field(default_factory=list)
    left_out: list[tuple[Rule, str]] = field(default_factory=list)

    def show(self, place: Place, text: str) -> None:
        """Note a line, a paragraph or a cell of the file."""
        if text.strip():
            self.shown.append((place, text))

    def leave_out(self, rule: Rule, text: str) -> None:
        """Note that a text, if it is missing from the topic, is missing by a rule."""
        if text.strip():
            self.left_out.append((rule, text))
