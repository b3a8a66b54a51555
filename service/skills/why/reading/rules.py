"""Which rule of a world a what-if lifts, by the meaning of its words."""

from collections.abc import Sequence

from howcome.explainer import Embed
from howcome.rl_explain import Transform
from howcome.rl_explain.model import Rule
from howcome.service.skills.why.reading.english import normalised, stems, unlike
from howcome.service.skills.why.reading.matcher import find, is_a, take, without

SIMILAR = 0.4
AHEAD = 0.06
SHARED_WORDS = 0.25
SIMILAR_WORD = 0.5
# How far the words that a rule lacks may draw a clause away from it. With no word that lifts a
# rule, they must bring it as much nearer.
DRIFT = 0.08


def rule_lifted(
    transforms: Sequence[Transform], clause: str, embed: Embed
) -> tuple[Transform | None, list[Transform]]:
    """The transform that a normalised clause asks for, if that is plain; and the nearest ones."""
    # Rewards and time limits are asked for by number.
    rules = [change for change in transforms if change.kind not in ("reward", "time_limit")]
    if not rules:
        return None, []
    (score, best), *others = ranked = _by_likeness(rules, clause, embed)
    is_clear = score >= max([SIMILAR, *(other + AHEAD for other, _ in others)])
    is_named = stems(without(clause, "absent", "lifting")) == stems(best.rule.subject)
    is_meant = stems(clause) and (is_clear or is_named) and _goes_the_same_way(best.rule, clause)
    nearest = [transform for _, transform in ranked]
    return best if is_meant and _fits(best.rule, clause, embed) else None, nearest


def rule_met(transforms: Sequence[Transform], clause: str) -> Rule | None:
    """The rule whose event is all that a clause supposes: "it bites itself"."""
    rules = (transform.rule for transform in transforms if transform.rule.fact)
    met = (rule for rule in rules if stems(rule.event) == stems(clause))
    return next(met, None) if stems(clause) and not find("lifting", clause) else None


def _by_likeness(
    transforms: Sequence[Transform], clause: str, embed: Embed
) -> list[tuple[float, Transform]]:
    """For each subject, the plainest way to lift it, by how near the clause comes to any."""
    rules = [transform.rule for transform in transforms]
    texts = [text for r in rules for text in (r.without, r.fact, r.event or r.fact)]
    likeness = (embed(texts) @ embed([clause])[0]).reshape(len(rules), -1).max(axis=1)
    said, stricter = stems(clause), {found.text for found in take("stricter", clause)[0]}
    best: dict[str, tuple[float, Transform]] = {}
    for transform, near in zip(transforms, likeness.tolist(), strict=True):
        rule = transform.rule
        shared = said & stems(f"{rule.without} {rule.subject}")
        score = near + SHARED_WORDS * len(shared) / max(len(said), 1)
        earlier, plainest = best.get(rule.subject, (0.0, transform))
        is_asked_for = stricter & set(rule.without.split()) and score > earlier
        best[rule.subject] = max(score, earlier), transform if is_asked_for else plainest
    return sorted(best.values(), key=lambda scored: -scored[0])


def _goes_the_same_way(rule: Rule, clause: str) -> bool:
    belief = normalised(rule.without)
    is_stricter = any(found.text not in belief.split() for found in take("stricter", clause)[0])
    if is_stricter and not find("lifting", clause):
        return False
    if find("unable", clause) and "could" in belief.split():
        return False
    if _is_a_deed(rule, clause) or _removes_something_else(rule, clause):
        return False
    if find("denied", belief):
        # Without a word that lifts, the clause may as well state the rule as deny it.
        return bool(find("lifting", clause))
    # "No walls" lifts "it cannot walk through walls", but "no apples" does not make them regrow.
    return not find("absent", clause) or bool(find("denied", normalised(rule.fact)))


def _is_a_deed(rule: Rule, clause: str) -> bool:
    """ "It bites itself" and "it pulls the crate" suppose an act, and not leave to do it."""
    if find("lifting", clause) or find("stricter", clause):
        return False
    doer = find("deed", clause)
    verb = doer.after.partition(" ")[0] if doer and not doer.before else ""
    is_acting = verb and not is_a("auxiliary", verb) and "could" in rule.without.split()
    return bool(is_acting or (stems(rule.event) and stems(rule.event) <= stems(clause)))


def _removes_something_else(rule: Rule, clause: str) -> bool:
    """Whether what the clause removes is not the rule's obstacle.

    With no crate, it is not so that "the crate could be pulled"; nor with no fuel, that "moving
    needed no fuel"; nor with no snake, that "there were no rocks".
    """
    removed, belief = stems(without(clause, "absent", "lifting")), normalised(rule.without)
    if not (find("absent", clause) and removed):
        return False
    doing, _, spared = belief.partition(" no ")
    is_spared = stems(doing) and removed <= stems(spared)
    is_bound = removed <= _subject(normalised(rule.fact)) - stems(belief)
    return bool(is_spared or is_bound or removed <= _subject(belief))


def _subject(clause: str) -> frozenset[str]:
    verb = find("auxiliary", clause) or find("negation", clause)
    return stems(verb.before if verb else "")


def _fits(rule: Rule, clause: str, embed: Embed) -> bool:
    """Whether the clause is about no more than the rule: "an angry passenger" is."""
    said = without(clause, "absent", "lifting", "function", "light_verb").replace(",", "").split()
    own = f"{rule.without} {rule.fact} {rule.event} {rule.subject}"
    # An amount, a place or a second change is never just another wording of the rule.
    kinds = "degree", "time_limit", "cell", "number"
    words = normalised(rule.without.replace("both", "2").replace("several", "2")).split()
    words += ["1"] if find("lifting", clause) else []  # "... could lie on a smaller one"
    if any(found.text not in words for kind in kinds for found in take(kind, clause)[0]):
        return False
    if not (new := unlike(said, own, embed, SIMILAR_WORD)):
        return True
    if (
        " and " in clause
        or find("absent", clause)
        or (new == said and not find("lifting", clause))
    ):
        return False
    rest = " ".join(word for word in clause.split() if word not in new)
    whole, without_them = embed([clause, rest]) @ embed([rule.without])[0]
    return bool(whole >= without_them - (DRIFT if find("lifting", clause) else -DRIFT))
