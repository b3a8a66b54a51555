"""howcome's domain, rules and examples, renamed so that they fit into another Rasa assistant."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml

from howcome.bot.runtime.provision import PROJECT, TRAINING_DATA
from howcome.service.setup.rasa_names import AWAITING_SLOT, BUTTON_ENTITY, DETAIL_SLOT, PREFIX

EXAMPLES_AN_INTENT = 60  # more would drown the assistant's own

_FALLBACK = "nlu_fallback"
# Small talk is the assistant's own, and the rest needs howcome's gateway.
_LEFT_OUT = {"greet", "thanks", "wait", "goodbye", "help", "out_of_scope"} | {
    *("none", "command", "search_ended", "search_progress", "cancel_search"),
    *("remind", "stop_reminders", "reminder_due"),
}
_NLU_FILE = "howcome_nlu.yml"
_HEADER = "# Written by `howcome integrate`, which replaces this file when it runs again.\n"

Yaml = dict[str, Any]


def write_integration(folder: Path, reused: Sequence[tuple[str, str]]) -> list[Path]:
    """`reused` pairs an intent of howcome's with one of the assistant's that means the same."""
    domain, rules, own = _domain(), list(_rules()), _own_examples(folder)
    waits = domain["slots"][AWAITING_SLOT]["values"]
    for ours, theirs in reused:
        _require(ours, [name.removeprefix(PREFIX) for name in domain["intents"]], "howcome")
        if own:
            _require(theirs, list(own), "your assistant")
        rules += _borrowing(rules, PREFIX + ours, theirs, waits)
    rules += _listening(rules)
    taken = {example for examples in own.values() for example in examples}
    nlu = list(_examples(dict(reversed(reused)), taken))
    documents = {
        folder / "domain" / "howcome.yml": domain,
        folder / "data" / "howcome_rules.yml": {"version": "3.1", "rules": rules},
        folder / "data" / _NLU_FILE: {"version": "3.1", "nlu": nlu},
    }
    for path, document in documents.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        text = yaml.dump(document, Dumper=_Dumper, sort_keys=False, allow_unicode=True)
        path.write_text(_HEADER + text, encoding="utf-8")
    return list(documents)


def _require(intent: str, known: list[str], owner: str) -> None:
    if intent not in known:
        raise ValueError(f"{owner} has no intent {intent!r}; choose from {', '.join(known)}")


def _own_examples(folder: Path) -> dict[str, set[str]]:
    """The assistant's intents, each with its examples in lower case."""
    found: dict[str, set[str]] = {}
    for path in sorted(folder.glob("data/**/*.y*ml")):
        for entry in () if path.name == _NLU_FILE else _read(path).get("nlu") or ():
            if "intent" in entry:
                lines = str(entry.get("examples", "")).casefold().splitlines()
                found.setdefault(entry["intent"], set()).update(map(str.strip, lines))
    return found


def _domain() -> Yaml:
    domain = _read(PROJECT / "domain.yml")
    del domain["session_config"]
    domain["actions"].remove("action_session_start")
    domain["intents"] = _renamed(domain["intents"])
    domain["entities"] = [{BUTTON_ENTITY: {"influence_conversation": False}}]
    (mapping,) = domain["slots"][DETAIL_SLOT]["mappings"]
    mapping["not_intent"] = _renamed(mapping["not_intent"])
    return domain


def _rules() -> Iterator[Yaml]:
    for path in sorted((TRAINING_DATA / "rules").glob("*.yml")):
        for rule in _read(path)["rules"]:
            first, *rest = rule["steps"]
            if "action" not in first:
                intents = _intents(first)
                names = _renamed(intents)
                if _FALLBACK in intents and "condition" in rule:  # while howcome waits for a reply
                    names.append(_FALLBACK)
                if not names:
                    continue
                first = _step(names)
            yield rule | {"rule": f"howcome: {rule['rule']}", "steps": [first, *rest]}


def _borrowing(rules: list[Yaml], ours: str, theirs: str, waits: list[str]) -> list[Yaml]:
    """Rules under which `theirs` acts as `ours`, but only while howcome waits for a reply."""
    actions: dict[str | None, Yaml] = {}
    for rule in rules:
        if ours in _intents(rule["steps"][0]):
            condition = rule.get("condition")
            wait = condition[0]["slot_was_set"][0][AWAITING_SLOT] if condition else None
            actions[wait] = rule["steps"][1]
    return [
        {
            "rule": f"howcome: {theirs} while it waits for {wait}",
            "condition": [{"slot_was_set": [{AWAITING_SLOT: wait}]}],
            "steps": [{"intent": theirs}, actions.get(wait, actions[None])],
        }
        for wait in waits
    ]


def _listening(rules: list[Yaml]) -> list[Yaml]:
    """A rule no longer says "then listen" once its action has changed the slot of its condition.

    Rasa's default fallback would then undo the turn.
    """
    actions = {rule["steps"][-1].get("action") for rule in rules if "condition" in rule}
    return [
        {"rule": f"howcome: listen after {action}", "steps": [{"action": action}]}
        for action in sorted(filter(None, actions))
    ]


def _examples(reused: Mapping[str, str], taken: Collection[str]) -> Iterator[Yaml]:
    for path in sorted((TRAINING_DATA / "nlu").glob("*.yml")):
        for entry in _read(path)["nlu"]:
            if (intent := entry["intent"]) not in _LEFT_OUT:
                lines = entry["examples"].splitlines(keepends=True)
                lines = [line for line in lines if line.strip().casefold() not in taken]
                if intent not in reused:  # "no, that's wrong" would weaken the assistant's "no"
                    lines = [line for line in lines if _opening(line) not in taken]
                count = min(len(lines), EXAMPLES_AN_INTENT)
                spread = "".join(lines[number * len(lines) // count] for number in range(count))
                yield {"intent": reused.get(intent, PREFIX + intent), "examples": spread}


def _opening(line: str) -> str:
    """Give an example's first word, as the line that would hold that word alone."""
    return " ".join(line.casefold().split()[:2]).rstrip(",.!")


def _renamed(intents: list[str]) -> list[str]:
    return [PREFIX + intent for intent in intents if intent not in {*_LEFT_OUT, _FALLBACK}]


def _intents(step: Yaml) -> list[str]:
    return [option["intent"] for option in step.get("or", [step]) if "intent" in option]


def _step(intents: list[str]) -> Yaml:
    options = [{"intent": intent} for intent in intents]
    return options[0] if len(options) == 1 else {"or": options}


def _read(path: Path) -> Yaml:
    try:
        return dict(yaml.safe_load(path.read_bytes()) or {})
    except yaml.YAMLError as error:
        raise ValueError(f"{path} is not valid YAML: {error}") from error


class _Dumper(yaml.SafeDumper):
    """Writes YAML as Rasa's users do: no anchors, and examples as a block."""

    def ignore_aliases(self, data: object) -> bool:
        return True

    def represent_scalar(self, tag: str, value: Any, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)
