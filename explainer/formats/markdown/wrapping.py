"""Lines that were broken only because they were full."""

from collections.abc import Sequence
from itertools import groupby

from howcome.explainer.language.sentences import is_finished

WRAPPING_WIDTHS = range(45, 133)
FULL_LINE = 0.85  # of the width, counting the word that did not fit


def wrapped_lines(lines: Sequence[str]) -> tuple[set[int], bool]:
    """Find the lines that go on with the one above, and tell whether the whole text is wrapped."""
    lengths = sorted(map(len, filter(None, lines))) or [0]
    width = lengths[len(lengths) * 9 // 10]
    joints = [at for at in range(1, len(lines)) if lines[at - 1] and lines[at]]
    full = {at for at in joints if _is_full(lines[at - 1], lines[at], width)}
    cut_short = {at for at in joints if not is_finished(lines[at - 1])}
    mid_sentence = {at for at in cut_short if lines[at].lstrip()[0].islower()}
    if width in WRAPPING_WIDTHS and 3 * len(full & mid_sentence) > len(joints):
        return full | mid_sentence, True
    # Among other lines, a wrapped sentence is known by the stop that it comes to.
    broken = sorted(at for at in mid_sentence if len(lines[at - 1]) >= WRAPPING_WIDTHS.start)
    runs = (
        [at for _, at in run] for _, run in groupby(enumerate(broken), lambda it: it[1] - it[0])
    )
    return {
        at for run in runs if lines[run[-1]].endswith((".", "?", "!", ":")) for at in run
    }, False


def _is_full(line: str, following: str, width: int) -> bool:
    return len(line) + 1 + len(following.split(maxsplit=1)[0]) > FULL_LINE * width
