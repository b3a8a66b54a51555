"""The parameter of a simulator that a question or a what-if is about."""

from howcome.explainer import Embed
from howcome.rl_explain.transforms.parameter import Parameters
from howcome.service.skills.why.reading.amounts import beside_the_amount, values_in
from howcome.service.skills.why.reading.english import normalised, stems, unlike
from howcome.service.skills.why.reading.lexicon import SIMILAR
from howcome.service.skills.why.reading.matcher import find, rewritten, stem, without


def parameters_named(parameters: Parameters, clause: str) -> list[str]:
    """List the parameters that a clause's words fit best. One that is named in full is ahead."""
    said = {stem(word) for word in f"{clause} {rewritten(clause, 'measures')}".split()}
    own = {name: stems(f"{parameters.noun(name)} {name}") for name in parameters.real}
    fit = {
        name: (len(said & it), stems(parameters.noun(name)) <= said) for name, it in own.items()
    }
    telling = {stem(word) for word in beside_the_amount(clause)}
    names = [name for name in own if telling & own[name] and not name.startswith("_")]
    return [name for name in names if fit[name] == max(map(fit.__getitem__, names))]


def read_variation(
    parameters: Parameters, clause: str, called: str, embed: Embed
) -> tuple[list[str], list[float]]:
    """Find the parameters that a clause may name; and the values, if all its words fit one."""
    scene, _, last = clause.rpartition(" , ")  # "it were on the moon, gravity -1.6"
    is_aside = not (find("amount", last) or find("adding", last) or find("negation", last))
    if find("amount", scene) and is_aside and not parameters_named(parameters, last):
        return read_variation(parameters, scene, called, embed)  # "the leak were 0.2, old glass"
    names = parameters_named(parameters, clause)
    is_scene = not (
        find("amount", scene) or find("adding", last) or parameters_named(parameters, scene)
    )
    clause = last if is_scene and find("amount", last) else clause
    if len(names) != 1 or find("numbered_moment", rewritten(clause, "steps")):
        return names, []
    own, words = f"{parameters.noun(names[0])} {names[0]}", " ".join(beside_the_amount(clause))
    words = without(words, *(kind for kind in ("costs", "pays") if find(kind, normalised(own))))
    left = [word for word in words.split() if stem(word) not in stems(called)]
    is_read = not unlike(left, own, embed, SIMILAR)
    return names, values_in(clause, parameters.real[names[0]]) if is_read else []
