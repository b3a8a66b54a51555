"""`howcome partner`: what the bot believes about a person."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from howcome.cli.console import BAD_INPUT, JsonFlag, exit_on, out, print_json
from howcome.cli.session import read_settings, terminal_person

if TYPE_CHECKING:
    from howcome.explainer import Topic
    from howcome.service.reports.partners import TopicBeliefs
    from howcome.service.state.person_store import PersonStore

BAR_WIDTH = 12

app = typer.Typer(
    help="See, export or delete what the bot knows of a person.", no_args_is_help=True
)

Name = Annotated[
    str | None, typer.Argument(help="As given to chat --user.", show_default="your login name")
]


@app.command()
def show(name: Name = None, as_json: JsonFlag = False) -> None:
    """Print what the bot believes about a person."""
    from howcome.service.reports.partners import beliefs_about, known_person

    with _person_store() as person_store:
        person = known_person(person_store, terminal_person(name))
    topics = _topics()
    beliefs = beliefs_about(person, topics)
    if as_json:
        print_json(asdict(beliefs))
        return
    _print_level("Expertise", beliefs.expertise, "how quickly a new topic should go in")
    _print_level("Attentiveness", beliefs.attentiveness, "how often they give feedback")
    _print_level("Cooperation", beliefs.cooperation, "how much their feedback tells")
    by_id = {topic.id: topic for topic in topics}
    for key, believed in beliefs.topics.items():
        if key in by_id:
            _print_topic(by_id[key], believed)
        else:
            counts = f"{believed.grounded} of the {believed.total} points that came up"
            out.print(f"\n{key}: {counts} understood", style="bold")


@app.command()
def export(name: Name = None, as_json: JsonFlag = True) -> None:
    """Print a person's whole partner model and lessons as JSON."""
    from howcome.service.reports import partners

    key = terminal_person(name)
    with _person_store() as person_store:
        partners.known_person(person_store, key)
        print_json(partners.export(person_store, key, _topics()))


@app.command()
def forget(name: Name = None, as_json: JsonFlag = False) -> None:
    """Delete all that is stored about a person."""
    from howcome.service.jobs.forgotten import discard_forgotten_jobs
    from howcome.service.reports.partners import known_person

    key = terminal_person(name)
    with _person_store() as person_store:
        try:
            known_person(person_store, key)
        finally:  # a stranger's first turn may be under way
            person_store.forget(key)
            discard_forgotten_jobs(read_settings(), person_store)
    if as_json:
        print_json({"forgotten": True})
    else:
        out.print("Forgotten.")


@contextmanager
def _person_store() -> Iterator["PersonStore"]:
    from howcome.service.reports.partners import UnknownPersonError
    from howcome.service.state.person_store import PersonStore

    with exit_on(UnknownPersonError, code=BAD_INPUT):
        yield PersonStore(read_settings())


def _topics() -> list["Topic"]:
    from howcome.service.catalogue.library import Library

    return list(Library(read_settings().home).topics().values())


def _print_level(label: str, level: float, meaning: str) -> None:
    out.print(f"{label:<14} {_bar(level)} {level:.2f}  {meaning}")


def _print_topic(topic: "Topic", beliefs: "TopicBeliefs") -> None:
    from howcome.explainer import TopicKnowledge

    out.print(
        f"\n{topic.title}: {beliefs.grounded} of {beliefs.total} facts understood, "
        f"{beliefs.shown} shown in answers, {beliefs.missed} missed, "
        f"expertise {beliefs.expertise:.2f}",
        style="bold",
    )
    begun = [
        block for block in topic.blocks if any(fact.id in beliefs.facts for fact in block.facts)
    ]
    width = max((len(f"{len(block.facts)} of {len(block.facts)}") for block in begun), default=0)
    for block in begun:
        counted = (fact for fact in block.facts if fact.key or fact.id in beliefs.facts)
        levels = {fact.id: beliefs.facts.get(fact.id, 0.0) for fact in counted}
        grounded = TopicKnowledge(facts=levels).grounded
        share = _bar(grounded / len(levels))
        count = f"{grounded} of {len(levels)}"
        out.print(f"  {share} {count:<{width}}  {block.title}", soft_wrap=True)
    taught = {topic.block_of[fact.id].id for fact in topic.key_points}
    if rest := len(taught - {block.id for block in begun}):
        out.print(f"  Blocks not begun: {rest}")
    if beliefs.due:
        out.print(f"  Due for review: {beliefs.due}, the first since {beliefs.next_review}")
    elif beliefs.next_review:
        out.print(f"  Next review: {beliefs.next_review}")


def _bar(share: float) -> str:
    return ("█" * round(share * BAR_WIDTH)).ljust(BAR_WIDTH, "░")
