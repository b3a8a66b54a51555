"""What each move can say about a fact: its author's wordings, and the facts attached to it."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from howcome.explainer.language import grammar
from howcome.explainer.language.sentences import is_finished, sentences
from howcome.explainer.language.telling import as_told, told_alone
from howcome.explainer.language.words import keywords
from howcome.explainer.topic import Fact, Move, Role, Topic

_MOVES = {Role.DETAIL: Move.ADD, Role.EXAMPLE: Move.EXAMPLE}


class Attachments:
    """The details and examples of each key point, as a document has them."""

    def __init__(self, topic: Topic) -> None:
        self._topic = topic
        self._attached: dict[tuple[str, Move], list[Fact]] = defaultdict(list)
        for fact in topic.facts:
            if fact.role in _MOVES and fact.supports:
                self._attached[fact.supports, _MOVES[fact.role]].append(fact)

    def of(self, fact: Fact, move: Move) -> list[Fact]:
        """List what a move can draw on. A detail shares the others of its key point."""
        attached = self._attached.get((fact.supports or fact.id, move), ())
        return [other for other in attached if other.id != fact.id]

    def wordings(
        self,
        fact: Fact,
        move: Move,
        familiar: Mapping[str, bool],
        was_told: Callable[[Fact], bool],
    ) -> tuple[str, ...]:
        """List what a move can say, best first. Only a rival that `was_told` is compared."""
        own = fact.wordings(move, familiar)
        if move is Move.COMPARE:
            rivals = (self._topic.fact_by_id.get(name) for name in fact.rivals)
            told = [it for it in rivals if it and was_told(it) and self._are_alike(fact, it)]
            return (*own, *(grammar.fixed("contrast", text=told_alone(it)) for it in told[:1]))
        texts, before = [], fact.text
        for attached in self.of(fact, move):
            texts.append(told_alone(_with_new_scope(attached, before)))
            before += f" {attached.text}"
        return (*own, *texts)

    def _are_alike(self, fact: Fact, rival: Fact) -> bool:
        """A rival that will do as a wrong option may be too far off to be worth comparing."""
        block_of = self._topic.block_of
        shared = set(keywords(" ".join(fact.terms))).intersection(keywords(" ".join(rival.terms)))
        are_neighbours = block_of[fact.id] is block_of[rival.id] and fact.id in rival.rivals
        return bool(shared) or (are_neighbours and is_finished(fact.text))  # cards are not alike


def _with_new_scope(fact: Fact, said: str) -> Fact:
    """Drop a fact's scope if that has just been said, as its last sentence shows."""
    return replace(fact, scope="") if _ending(fact.scope) in said else fact


def _ending(scope: str) -> str:
    """The last sentence of a scope, without the lead-in that may stand before it."""
    return "".join(sentences(scope)[-1:]).rpartition(": ")[2].rstrip(".:")


def continues_list(fact: Fact, previous: Fact) -> bool:
    """Tell whether a fact is a further item of the list that the previous one has."""
    lead_in = fact.text.partition("\n")[0] if ":\n" in fact.text else fact.scope
    lead_in = lead_in if lead_in == previous.scope else lead_in.rpartition(": ")[2]  # if nested
    return lead_in.endswith(":") and (f"{lead_in}\n" in previous.text or lead_in == previous.scope)


def continues(fact: Fact, previous: Fact) -> bool:
    """Tell whether a fact goes on with the list or the thought of the previous one."""
    points_back = bool(fact.scope) and _ending(fact.scope) in previous.text
    return points_back or continues_list(fact, previous)


def sentences_of(facts: Sequence[Fact], on_screen: str = "") -> list[str]:
    """Word facts that are told together, each with its scope unless that has just been said.

    A sentence `on_screen` need not be said again, but an item always stands under its lead-in.
    """
    scoped: list[Fact] = []
    said = ""
    for fact in facts:
        text, is_item = as_told(fact).text, bool(fact.scope) and not is_finished(fact.scope)
        lead_in, _, items = text.partition("\n")
        if scoped and continues_list(fact, scoped[-1]):
            items = items if lead_in.endswith(":") and lead_in in scoped[-1].text else text
            more = items if grammar.starts_with_block(items) else grammar.bullets([items])
            scoped[-1] = replace(scoped[-1], text=f"{scoped[-1].text}\n{more}")
            said += f" {fact.scope} {fact.text}"
            continue
        if is_item and fact.scope in said and not grammar.starts_with_block(text):
            text = grammar.bullets([text])
        elif not is_item:
            text = told_alone(_with_new_scope(fact, f"{on_screen} {said}"))
        elif fact.scope not in said:
            text = told_alone(fact)
        scoped.append(replace(fact, text=text))
        said += f" {fact.scope} {fact.text}"
    return grammar.aggregated(scoped)
