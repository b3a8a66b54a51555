"""What a thin line does to the words near it: it strikes them out, joins them or divides them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from howcome.explainer.formats.coverage.ledger import MANGLED
from howcome.explainer.formats.documents.pdf.lines import Box, Line, Page, Word, gathered

MAX_TERM_WORDS = 8  # of a numerator or a denominator
MAX_UNDERSCORE = 8  # points
MIN_BLANK = 24
BARE_TERM_WORDS = 3  # of one that has no bar, or no line of text beside it

_WORD = re.compile(r"[^\W\d]{4}")


def drop_struck(page: Page) -> None:
    """Remove the words through which a line runs that starts and ends with them."""
    bars = _by_height(page.bars)
    for at, line in enumerate(page.lines if bars else ()):
        kept, size = line.words, line.size
        for bar in _between(bars, line.baseline - 0.42 * size, line.baseline - 0.18 * size):
            hit = [it for it in line.words if bar.left < (it.left + it.right) / 2 < bar.right]
            if hit and max(abs(bar.left - hit[0].left), abs(bar.right - hit[-1].right)) < size / 2:
                kept = [word for word in kept if all(word is not struck for struck in hit)]
        if len(kept) < len(line.words):
            page.lines[at] = Line(kept, line.page)
    page.lines = [line for line in page.lines if line.words]


def add_underscores(page: Page) -> None:
    """Write the underscores that TeX draws as short lines between two words."""
    short = _by_height([bar for bar in page.bars if bar.right - bar.left < MAX_UNDERSCORE])
    for at, line in enumerate(page.lines if short else ()):
        for bar in _between(short, line.baseline - 1, line.baseline + 1):
            for before, word in pairwise(line.words):
                is_between = before.right - 1 < bar.left and bar.right < word.left + 1
                if is_between and word.left - before.right < 0.8 * line.size:
                    before.text, before.right = f"{before.text}_", word.left
                    word.follows_space = False
                    page.lines[at] = Line(line.words, line.page)


def add_blanks(page: Page) -> None:
    """Write the blanks to be filled in that are drawn as a line behind a word."""
    long = _by_height([bar for bar in page.bars if bar.right - bar.left > MIN_BLANK])
    for at, line in enumerate(page.lines if long else ()):
        words, size = line.words, line.size
        for bar in _between(long, line.baseline - 1, line.baseline + size / 4):
            before = [word for word in words if word.right < bar.left + 1]
            after = words[len(before) :]
            is_free = not after or bar.right < after[0].left + 1
            is_behind = bool(before) and bar.left - before[-1].right < size
            if is_behind and is_free and _WORD.search(line.text) and not _is_border(bar, page):
                blank = replace(before[-1], text="____", left=bar.left, right=bar.right)
                words = [*before, replace(blank, follows_space=True), *after]
        if words is not line.words:
            page.lines[at] = Line(words, line.page)


def _is_border(bar: Box, page: Page) -> bool:
    around = Box(bar.left - 2, bar.top - 2, bar.right + 2, bar.bottom + 2)
    return any(rule.left == rule.right and rule.overlaps(around) for rule in page.rules)


def join_fractions(page: Page) -> None:
    """Write each stacked fraction on its line. A stack with no bar is marked as mangled."""
    words = [word for line in page.lines for word in line.words]
    runs = [list(run) for _, run in groupby(words, key=lambda word: round(word.baseline))]
    bars, has_changed = _by_height(page.bars), False
    stacks = [pair for pair in pairwise(runs) if max(map(len, pair)) <= MAX_TERM_WORDS]
    # A term with scripts is several runs, but one line.
    stacks += [(upper.words, lower.words) for upper, lower in pairwise(page.lines) if bars]
    for above, below in stacks:
        size, drop = above[0].size, below[0].baseline - above[0].baseline
        if not 0.8 * size < drop < 2.3 * size:
            continue
        if abs(above[0].left + above[-1].right - below[0].left - below[-1].right) > 0.7 * size:
            continue
        if (joined := _joined(above, below, words, bars)) is not None:
            words, has_changed = joined, True
    if has_changed:
        page.lines = gathered(words, page.number)


def _joined(
    above: list[Word], below: list[Word], words: list[Word], bars: dict[int, list[Box]]
) -> list[Word] | None:
    """Return the words of the page with the two runs as one word, if they are a fraction."""
    top, bottom, size = above[0].baseline, below[0].baseline, above[0].size
    left, right = min(above[0].left, below[0].left), max(above[-1].right, below[-1].right)
    has_bar = any(
        max(abs(bar.left - left), abs(bar.right - right)) < size
        for bar in _between(bars, top + 0.1 * size, bottom - 0.5 * size)
    )
    text = f"{_text(above)} {_text(below)}"
    is_bare = max(len(above), len(below)) <= BARE_TERM_WORDS and re.search(r"\d", text)
    is_numeric = is_bare and not re.search(r"[^\W\d]{3}", text)
    is_terse = is_numeric or (re.search("[-+=\N{MINUS SIGN}]", text) and not _WORD.search(text))
    if not (has_bar or is_numeric):
        return None
    rest = [word for word in words if all(word is not part for part in (*above, *below))]
    reach = (2 if has_bar else 0.8) * size
    level = [
        at
        for at, word in enumerate(rest)
        if top + 0.2 * size < word.baseline < bottom - 0.2 * size
    ]
    before = [at for at in level if -1 < left - rest[at].right < reach]
    after = [at for at in level if -1 < rest[at].left - right < reach]
    are_scripts = before and not has_bar and size < rest[before[-1]].size
    if are_scripts or not (before or after or (has_bar and is_terse)):
        return None
    first = next((at for at, word in enumerate(words) if word is above[0]), None)
    if first is None:  # it has become the denominator of the fraction above it
        return None
    model = rest[(before or after)[-1]] if before or after else above[0]
    text = (
        f"{_term(above)}/{_term(below)}" if has_bar else f"{_text(above)} {MANGLED} {_text(below)}"
    )
    is_factor = before and rest[before[-1]].text[-1] in "/÷"
    fraction = replace(model, text=f"({text})" if is_factor else text, left=left, right=right)
    fraction.follows_space = True
    rest.insert(before[-1] + 1 if before else after[0] if after else first, fraction)
    return rest


def _text(words: Sequence[Word]) -> str:
    return Line(list(words), 0).text


def _term(words: Sequence[Word]) -> str:
    text = _text(words)
    return text if re.fullmatch(r"[\d.,$€£%]+|[^\W\d]+", text) else f"({text})"


def _by_height(bars: Sequence[Box]) -> dict[int, list[Box]]:
    by_height = defaultdict(list)
    for bar in bars:
        by_height[int((bar.top + bar.bottom) / 2)].append(bar)
    return by_height


def _between(bars: dict[int, list[Box]], top: float, bottom: float) -> Iterator[Box]:
    near = (bar for height in range(int(top), int(bottom) + 1) for bar in bars.get(height, ()))
    return (bar for bar in near if top <= (bar.top + bar.bottom) / 2 <= bottom)
