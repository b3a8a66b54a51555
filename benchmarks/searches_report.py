"""The tables and the plot of the paper's experiment, from what searches.py has written.

python benchmarks/searches_report.py
"""

import json
from collections import defaultdict
from statistics import fmean, geometric_mean

from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import LogLocator, NullFormatter, PercentFormatter
from searches import RESULTS, SEARCHES, WORLDS

PLOT = RESULTS.with_suffix(".png")
COLOURS = dict(zip(SEARCHES, ("#d55e00", "#e69f00", "#0072b2", "#009e73"), strict=True))
MARKERS = dict(zip(WORLDS, "osD^v<>pP*Xh", strict=True))
PANELS = {
    "Q-learning, depths 1 to 3": ("q-learning",),
    "SARSA, depth 1": ("sarsa",),
    "Cross-entropy method, depth 1": ("cem",),
    "DQN on one agent and PPO on two, depth 1": ("dqn", "ppo"),
}


def grouped(rows, *keys):
    groups = defaultdict(list)
    for row in rows:
        groups[tuple(row[key] for key in keys)].append(row)
    return groups


def of(rows, *actors):
    return [row for row in rows if row["actor"] in actors]


def mean(rows, key):
    return fmean(row[key] for row in rows)


def at_least(rows):
    return "≥ " if any(row["cut"] for row in rows) else ""


def time_and_ratio(rows):
    return f"{at_least(rows)}{mean(rows, 'seconds'):.2f} s, {mean(rows, 'satisfaction'):.0%}"


def trainings_and_time(rows):
    return f"{at_least(rows)}{mean(rows, 'trainings'):.0f} in {mean(rows, 'seconds'):.2f} s"


def both_ratios(rows):
    return f"{time_and_ratio(rows)} ({mean(rows, 'strict_satisfaction'):.0%})"


def table(rows, keys, cell):
    header = [*keys, "questions", *(f"`{search}`" for search in SEARCHES)]
    lines = [header, ["---"] * len(header)]
    for key, group in grouped(rows, *keys).items():
        by_search = grouped(group, "search")
        cells = [cell(by_search[search,]) for search in SEARCHES]
        lines.append([*key, len(group) // len(SEARCHES), *cells])
    print("\n".join(f"| {' | '.join(map(str, line))} |" for line in lines), end="\n\n")


def speed_up(rows, search):
    """The geometric mean of the time of `base` over that of another search."""
    by_search = grouped(rows, "search")
    pairs = list(zip(by_search["base",], by_search[search,], strict=True))
    ratio = geometric_mean(slow["seconds"] / fast["seconds"] for slow, fast in pairs)
    cuts = [sum(row["cut"] for row in by_search[each,]) for each in ("base", search)]
    return f"{ratio:.1f} times, on {len(pairs)}; cut: {cuts[0]} of base, {cuts[1]} of {search}"


def targets(rows):
    for (actor,), group in grouped(
        [r for r in rows if r["world"] == "tireworld"], "actor"
    ).items():
        print(f"pre-cluster on tireworld, {actor}:", speed_up(group, "pre-cluster"))
    for (depth,), group in sorted(grouped(of(rows, "q-learning"), "depth").items()):
        print(f"auto at depth {depth}:", speed_up(group, "auto"))
    print("auto at depths 2 and 3:", speed_up([row for row in rows if row["depth"] > 1], "auto"))
    for (actor, search), group in grouped(rows, "actor", "search").items():
        ratios = {w: mean(each, "satisfaction") for (w,), each in grouped(group, "world").items()}
        low = {world: f"{ratio:.0%}" for world, ratio in ratios.items() if ratio < 0.95}
        print(f"below 95%, {actor}, {search}:", low)
    for (actor,), group in grouped([r for r in rows if r["search"] == "auto"], "actor").items():
        # One more for each seed: its agent in the real model.
        each = sorted(round(1 + row["trainings"] / row["runs"], 1) for row in group)
        print(f"auto's trainings a seed, {actor}: mean {fmean(each):.1f} of {each}")


def plot(rows):
    figure = Figure(figsize=(11, 7.5), layout="constrained")
    for axes, (title, actors) in zip(figure.subplots(2, 2).flat, PANELS.items(), strict=True):
        for (world, search), group in grouped(of(rows, *actors), "world", "search").items():
            axes.scatter(
                mean(group, "seconds"),
                mean(group, "satisfaction"),
                s=60,
                marker=MARKERS[world],
                edgecolors=COLOURS[search],
                facecolors="none" if at_least(group) else COLOURS[search],
                alpha=0.8,
            )
        axes.set(title=title, xscale="log")
        axes.set_ylim(min(axes.get_ylim()[0], 0.8), 1.04)
        axes.set(xlabel="CPU seconds", ylabel="satisfaction ratio")
        axes.xaxis.set_major_locator(LogLocator(subs=(1, 3)))
        axes.xaxis.set_major_formatter("{x:g}")
        axes.xaxis.set_minor_formatter(NullFormatter())
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        axes.grid(alpha=0.25)
    key = [Line2D([], [], color=colour, lw=6, label=name) for name, colour in COLOURS.items()]
    key += [Line2D([], [], color="grey", ls="", marker=m, label=w) for w, m in MARKERS.items()]
    key.append(
        Line2D([], [], color="grey", ls="", marker="o", mfc="none", label="hollow: cut short")
    )
    figure.legend(handles=key, loc="outside right center", frameon=False)
    figure.savefig(PLOT, dpi=110)


def main():
    rows = [json.loads(line) for line in RESULTS.read_text().splitlines()]
    questions = grouped(rows, "actor", "world", "depth").values()
    # An interrupted run leaves a question that not all searches have answered.
    rows = [row for each in questions if len(each) == len(SEARCHES) for row in each]
    table(of(rows, "q-learning"), ["world"], time_and_ratio)
    table(sorted(of(rows, "q-learning"), key=lambda r: r["depth"]), ["depth"], trainings_and_time)
    table(of(rows, "dqn", "ppo"), ["actor", "world"], time_and_ratio)
    table(rows, ["actor"], both_ratios)
    targets(rows)
    plot(rows)


if __name__ == "__main__":
    main()
