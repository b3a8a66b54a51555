"""How `howcome parse` reads the phrases of CLINC150's crowd workers.

PUBLIC_DATA=... python benchmarks/understanding/clinc.py [tuning] [held_out]
"""

import csv
import os
import sys
from pathlib import Path

from score import HARMLESS, bare, parse, share, training_phrases

PHRASES = Path(os.environ.get("PUBLIC_DATA", "build/public"), "phrases", "clinc150-val.csv")
HALVES = ("tuning", "held_out")
RIGHT = {
    "yes": {"understood"},
    "no": {"not_understood"},
    "maybe": {"unsure"},
    "repeat": {"repeat"},
    "cancel": {"stop"},
    "greeting": {"greet"},
    "goodbye": {"goodbye"},
    "thank_you": {"thanks"},
    "oos": HARMLESS,
}


def main(halves):
    with PHRASES.open(encoding="utf-8", newline="") as file:
        rows = [(row["text"], row["label"]) for row in csv.DictReader(file)]
    read = dict(zip(rows, parse([text for text, _ in rows]), strict=True))
    seen = training_phrases()
    print(
        "| half | read rightly | the same, unseen in training | left alone | denials understood |"
    )
    print("| --- | --- | --- | --- | --- |")
    for half in halves:
        phrases = rows[HALVES.index(half) :: 2]
        is_right = {row: read[row] in RIGHT[row[1]] for row in phrases}
        usable = [row for row in phrases if row[1] != "oos"]
        columns = [
            share(is_right[row] for row in usable),
            share(is_right[row] for row in usable if bare(row[0]) not in seen),
            share(is_right[row] for row in phrases if row[1] == "oos"),
            share(read[row] == "understood" for row in phrases if row[1] == "no"),
        ]
        print("|", " | ".join([half, *columns]), "|")
        for row in phrases:
            if half == "tuning" and not is_right[row]:
                print(f"{row[1]:>10} read as {read[row]:<15} {row[0]}", file=sys.stderr)


if __name__ == "__main__":
    main(sys.argv[1:] or HALVES)
