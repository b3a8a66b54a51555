"""The parameter of a simulator that a question or a what-if is about."""

from math import log10

from howcome.explainer import Embed
from howcome.rl_explain.transforms.parameter import Parameters
from howcome.service.skills.why.reading.amounts import beside_the_amount, values_in
from howcome.service.skills.why.reading.english import stems, unlike
from howcome.service.skills.why.reading.lexicon import SIMILAR
from howcome.service.skills.why.reading.matcher import find, rewritten, stem, take

LIKE_A_PARAMETER = 0.45  # a cosine
AHEAD = 0.1  # of the next parameter
SIZE_WEIGHT = 0.1  # what a value counts against a parameter for each power of ten between them


def parameters_named(parameters: Parameters, clause: str) -> list[str]:
    """List the parameters that a clause's words fit best. One that is named in full is ahead."""
    said = _stems_and_measures(clause)
    own = {name: stems(f"{parameters.noun(name)} {name}") for name in parameters.real}
    fit = {
        name: (len(said & it), stems(parameters.noun(name)) <= said) for name, it in own.items()
    }
    telling = {stem(word) for word in beside_the_amount(clause)}
    names = [name for name in own if telling & own[name] and not name.startswith("_")]
    return [name for name in names if fit[name] == max(map(fit.__getitem__, names))]


def nearest_parameters(parameters: Parameters, clause: str, embed: Embed) -> dict[str, float]:
    """Rank the parameters by their likeness to a clause, in meaning and in the size it gives."""
    names, words = parameters.found(), " ".join(beside_the_amount(clause))
    if not names:
        return {}
    nouns = embed([parameters.noun(name).removeprefix("the ") for name in names])
    meanings = (nouns @ embed([words, *words.split()]).T).max(axis=1) if words else 0 * nouns[:, 0]
    likeness = {}
    for name, meaning in zip(names, meanings.tolist(), strict=True):
        real = parameters.real[name]
        ratios = [abs(value / real) for value in values_in(clause, real) if value and real]
        likeness[name] = meaning - SIZE_WEIGHT * (abs(log10(ratios[0])) if ratios else 0)
    return dict(sorted(likeness.items(), key=lambda pair: -pair[1]))


def read_variation(
    parameters: Parameters, clause: str, called: str, embed: Embed, others: str = ""
) -> tuple[list[str], list[float]]:
    """Find the parameters that a clause may name; and the values, if it is plainly about one.

    `called` holds the agent's names, and `others` the world's words for what is no parameter.
    A clause that names a parameter and no amount gets half its value and twice its value.
    """
    nameless = " ".join(word for word in clause.split() if stem(word) not in stems(called))
    names = parameters_named(parameters, clause) or _like_one(parameters, nameless, others, embed)
    if len(names) != 1 or find("numbered_moment", rewritten(clause, "steps")):
        return names, []
    own, real = f"{parameters.noun(names[0])} {names[0]}", parameters.real[names[0]]
    words = [word for word in beside_the_amount(clause) if stem(word) not in stems(called)]
    left = unlike(words, own, embed, SIMILAR)
    is_in_full = stems(parameters.noun(names[0])) <= _stems_and_measures(clause)
    # In "the queue were 7", it may be the observed queue that is meant, and not its limit.
    is_shared = stems(own) & stems(clause) <= stems(others) and stems(own) & stems(clause)
    is_of_another = not is_in_full and (is_shared or stems(" ".join(left)) & stems(others))
    is_joined = find("adding", clause) and len(take("amount", clause)[0]) + len(left) > 1
    values = values_in(clause, real)
    if is_of_another or is_joined or (find("negation", clause) and values != [0]):
        return names, []
    return names, values or ([real / 2, real * 2] if real else [])


def _like_one(parameters: Parameters, clause: str, others: str, embed: Embed) -> list[str]:
    """Give the one parameter that a clause means in other words: "it rained less"."""
    words = " ".join(beside_the_amount(clause))
    if not words or stems(words) & stems(others):
        return []
    ranked = list(nearest_parameters(parameters, clause, embed).items())
    least = max([LIKE_A_PARAMETER, *(likeness + AHEAD for _, likeness in ranked[1:])])
    return [name for name, likeness in ranked[:1] if likeness >= least]


def _stems_and_measures(clause: str) -> set[str]:
    """ "Heavier" speaks of a mass."""
    return {stem(word) for word in f"{clause} {rewritten(clause, 'measures')}".split()}
