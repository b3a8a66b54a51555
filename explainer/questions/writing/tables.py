"""Questions on a table: one of its cells, among the others of its column."""

import re
from collections.abc import Iterator, Sequence

from howcome.explainer.key_points.prose import plain_sentences, stems
from howcome.explainer.questions.writing.options import MAX_OPTIONS, MIN_OPTIONS
from howcome.explainer.questions.writing.proposals import Proposal, context_for, say
from howcome.explainer.topic import Fact

MAX_OPTION_WORDS = 6
MAX_CLUE_WORDS = 30

_BORDER = re.compile(r"(?<!\\)\|")


def table_questions(fact: Fact, heading: str) -> Iterator[Proposal]:
    """Ask for a row's value if that is short, and otherwise for the row that has a value."""
    lines = [line.strip() for line in fact.text.splitlines() if line.lstrip().startswith("|")]
    table = [[_plain(cell) for cell in _BORDER.split(line)[1:-1]] for line in lines]
    if len(table) < 2 + MIN_OPTIONS or len(set(map(len, table))) > 1:
        return
    header, _rule, *rows = table
    columns = range(len(header) - 1, 0, -1)
    backwards = [(1, 0)] if len(header) == 2 else []  # In a wider table, a cell is a poor clue.
    for given, asked in [*((0, at) for at in columns), *backwards]:
        for row in rows:
            wrong = _wrong_options(row, rows, given, asked)
            if header[asked] and wrong:
                clue = f"{header[given]}: {row[given]}" if header[given] else row[given]
                prompt = say("table_cell", clue=clue.rstrip("."), column=header[asked])
                if context := context_for(prompt, heading, row[asked]):
                    prompt = say("in_context", context=context, text=prompt)
                yield Proposal(prompt, row[asked], wrong)


def _plain(cell: str) -> str:
    return " ".join(plain_sentences(cell.strip()))


def _wrong_options(
    row: Sequence[str], rows: Sequence[Sequence[str]], given: int, asked: int
) -> tuple[str, ...]:
    """List other cells for the one that is `asked`, if the `given` cell tells it from them."""
    clue, answer = row[given], row[asked]
    is_unique = sum(other[given] == clue for other in rows) == 1
    if not (is_unique and 0 < len(clue.split()) <= MAX_CLUE_WORDS) or stems(answer) & stems(clue):
        return ()
    cells = [other[asked] for other in rows]
    if len(set(cells)) <= MIN_OPTIONS:  # a small grid, whose other columns have the same kind
        cells += [cell for other in rows for cell in other[1:]] if asked else []
    options = [cell for cell in dict.fromkeys(cells) if 0 < len(cell.split()) <= MAX_OPTION_WORDS]
    if answer not in options or len(options) <= MIN_OPTIONS:
        return ()
    return tuple(option for option in options if option != answer)[:MAX_OPTIONS]
