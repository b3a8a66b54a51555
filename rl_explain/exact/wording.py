"""The wording for a world with a model: what the agent chose, and the rule that is behind it."""

from howcome.rl_explain.answer import Answer, Behaviour, Explanation, FirstDifference, Verdict
from howcome.rl_explain.model.dynamics import replay
from howcome.rl_explain.model.world import World
from howcome.rl_explain.observer import paths
from howcome.rl_explain.observer.expectation import Plan
from howcome.rl_explain.observer.parsing import parse_plan
from howcome.rl_explain.phrases import apart, count, listed, number, paragraph, say, steps
from howcome.rl_explain.transforms.transform import Standing

_STEPS_NAMED = 4
_BELIEFS_NAMED = 2


def tour(world: World, answer: Answer) -> str:
    """What the agent does, and a question to try."""
    actions = answer.agent.actions
    if not actions:
        return paragraph(say("tour.helpless", agent=world.agent_noun))
    path = list(replay(world.model, actions))
    lucky = any(len(step.transitions) > 1 for step in path)
    last = path[-1].likeliest
    if last.ends and paths.hazard(last):
        template = "tour.ends_badly"
    elif last.ends:
        template = "tour.ends_luckily" if lucky else "tour.ends"
    elif last.state in {step.state for step in path}:
        template = "tour.waits_for_luck" if lucky else "tour.goes_round"
    else:
        template = "tour.stuck"
    summary = say(
        template,
        agent=world.agent_noun,
        way=paths.whole(world, actions),
        steps=steps(len(actions)),
        event=last.ends and (last.ends.event or say("finish")),
    )
    way = suggested_way(world, answer)
    return paragraph(summary, way and say("tour.question", way=way))


def verdict(world: World, answer: Answer) -> str:
    """Given an answer whose explanations have their texts."""
    difference = answer.difference
    if difference is None:
        return paragraph(_agreement(world, answer), _cut_short(world, answer.expected))
    choice = _choice(world, answer, difference)
    if answer.verdict is Verdict.EQUALLY_GOOD:
        best, own = difference.best_value, difference.agent_value
        errs_later = answer.faults.loss and best is not None and own < best
        tie = say("equally_good.later" if errs_later else "equally_good")
        return paragraph(choice, tie, _cut_short(world, answer.expected))
    if answer.verdict is Verdict.TOO_CLOSE:
        tested = apart(difference.best_value or 0, difference.expected_value or 0)
        return paragraph(choice, say("sampled.too_close", own=tested[0], expected=tested[1]))
    if answer.verdict is Verdict.AGENT_SUBOPTIMAL:
        return paragraph(choice, _scores("agent_suboptimal", world, difference))
    if answer.verdict is Verdict.EXPLAINED:
        return paragraph(choice, answer.explanations[0].text)
    if answer.faults.seed_alone or answer.faults.blank:
        return paragraph(choice, _drawback(world, answer))
    search = answer.search
    caveat = say("stopped") if search.stopped else say("unchecked") if search.unchecked else ""
    if answer.verdict is Verdict.PARTLY_EXPLAINED:
        return paragraph(choice, say("partly"), answer.explanations[0].text, caveat)
    drawback = _drawback(world, answer)
    return paragraph(choice, drawback, say("unexplained"), _ruled_out(answer), caveat)


def explanation(world: World, answer: Answer, found: Explanation) -> str:
    """Word one explanation: what was missed, and what would happen without it."""
    # Nobody has missed that an agent is free to do what it does.
    real = [belief for belief in found.transforms if belief.standing < Standing.INVENTED]
    missed = dict.fromkeys(say("that", fact=belief.fact) for belief in real or found.transforms)
    facts = listed(list(missed), "and_clause")
    beliefs = listed([belief.without for belief in found.transforms])
    plan = _plan(answer.expected)
    if found.missed:
        share = f"{min(max(found.satisfaction, 0.01), 0.99):.0%}"
        would = say(
            "would_partly", beliefs=beliefs, share=share, where=_left_over(world, plan, found)
        )
        return paragraph(say("missed", facts=facts), would)
    standings = {belief.standing for belief in found.transforms}
    if Standing.INVENTED in standings and min(standings) >= Standing.NUMBER:
        # "You may have missed that it is free to ..." would hide the plain reason.
        return paragraph(_drawback(world, answer, found), say("only_if", beliefs=beliefs))
    opening, length = paths.opening(world, found.actions)
    says_more = plan is not None and length > len(plan)
    would = say("would" if says_more else "would_agree", beliefs=beliefs, way=opening)
    return paragraph(say("missed", facts=facts), would, _drawback(world, answer, found))


def valued_how(answer: Answer) -> str:
    """Which way the figures under "what you expected" belong to."""
    expected = answer.expected
    if not (answer.continued and expected and expected.value is not None):
        return say("valued_how")
    beliefs = listed([belief.without for belief in answer.explanations[0].transforms])
    given, value = steps(len(expected.actions)), number(expected.value, 4)
    return say("valued_how.continued", beliefs=beliefs, steps=given, value=value)


def _plan(expected: Behaviour | None) -> Plan | None:
    """None if what was expected is an action for each of some states."""
    if expected is None or expected.plan is None:
        return None
    return Plan(expected.actions[: expected.plan.written], expected.plan.forever)


def suggested_way(world: World, answer: Answer) -> str:
    """What follows "why not" in the question that a tour suggests, or nothing."""
    difference = answer.difference
    if not (answer.question and difference):
        return ""
    if difference.step > 1:
        phrase = world.model.named[difference.action].phrase
        return say("tour.way_later", action=phrase, number=difference.step)
    actions = parse_plan(world, answer.question).actions or [difference.action]
    return paths.opening(world, actions)[0]


def _agreement(world: World, answer: Answer) -> str:
    if answer.expected is None or answer.expected.plan is None:
        return say("as_expected.policy", agent=world.agent_noun)
    expected = answer.expected.actions[: answer.expected.plan.reached]
    opening, length = paths.opening(world, answer.agent.actions)
    words = opening if length > len(expected) else paths.whole(world, expected)
    return say("as_expected.plan", agent=world.agent_noun, way=words)


def _cut_short(world: World, expected: Behaviour | None) -> str:
    plan = _plan(expected)
    if not (plan and expected and expected.plan) or expected.plan.reached >= len(plan):
        return ""
    *_, last = plan.replay(world.model)
    event = last.likeliest.ends and last.likeliest.ends.event
    return say("cut_short", steps=steps(expected.plan.reached), event=event or say("finish"))


def _choice(world: World, answer: Answer, difference: FirstDifference) -> str:
    instead, length = paths.opening(world, difference.instead)
    if difference.hazard and length == len(difference.instead):
        instead = say("only_to", way=instead, event=difference.hazard)
    if _plan(answer.expected) is None:
        where = paths.in_state(world, difference.state)
    elif difference.step + world.steps_before > 1:
        where = paths.at_step(world, difference.step - 1, difference.state)
    else:
        where = ""
    expected = world.model.named[difference.action]
    tie, plan = difference.tie_step, _plan(answer.expected)
    if (
        tie
        and plan
        and answer.expected
        and difference.instead
        and tie <= len(answer.agent.actions)
    ):
        # Its real way never gets to this step, so no more of a route is told.
        names = (
            answer.agent.actions[tie - 1],
            answer.expected.actions[tie - 1],
            difference.instead[0],
        )
        first, yours, own = (world.model.named[name].phrase for name in names)
        words = {"agent": world.agent_noun, "first": first, "yours": yours, "own": own}
        step = world.steps_before + tie
        return say("choice.after_a_tie", tie=step, where=where, action=expected.phrase, **words)
    only_later = expected.name in difference.instead[:length]
    return say(
        "choice.later" if where else "choice.start",
        agent=world.agent_noun,
        way=instead,
        action=say("at_once", action=expected.phrase) if only_later else expected.phrase,
        where=where,
    )


def _drawback(world: World, answer: Answer, found: Explanation | None = None) -> str:
    """What goes wrong on the expected path, as the observer would continue it; or its score."""
    mishap = setback = ""
    if plan := _plan(answer.expected):
        if found and not plan.forever:
            plan = Plan(found.continuing(plan.actions))
        template = "as_things_are" if found else "your_way"
        mishap = paths.mishap(world, plan.replay(world.model), template)
        if found:
            subjects = {belief.subject for belief in found.transforms}
            setback = paths.setback(world, plan.replay(world.model), subjects)
        else:
            mishap = paragraph(mishap, paths.obstacle(plan.replay(world.model)))
            asked = answer.difference.step if answer.difference else 1
            setback = paths.setback(world, plan.replay(world.model), since=asked)
    difference = answer.difference
    if mishap or difference is None:
        return mishap
    longer = "" if answer.continued else _longer(world, answer)
    setback = "" if longer and not found else setback
    scores = _whole_scores(answer) or _scores("scores", world, difference)
    return _lost_goal(world, difference) or paragraph(longer, setback, scores)


def _whole_scores(answer: Answer) -> str:
    """Give the values of the two ways as the table has them, if they show yours to be worse."""
    own, yours = answer.agent.value, answer.your_way.value if answer.your_way else None
    if own is None or yours is None or yours >= own:
        return ""
    values = apart(own, yours)
    return say("scores.whole", own=values[0], expected=values[1])


def _longer(world: World, answer: Answer) -> str:
    """Say so if both ways reach the same end unharmed, and yours takes more steps."""
    if not (answer.expected and answer.expected.plan):
        return ""
    ways = answer.agent.actions, answer.expected.actions + answer.expected.then
    own, yours = (list(replay(world.model, actions)) for actions in ways)
    if not own or len(yours) <= len(own) or any(map(paths.failure, yours)):
        return ""
    ending = own[-1].likeliest.ends
    if not ending or yours[-1].likeliest.ends != ending:
        return ""
    return say("longer", yours=steps(len(yours)), own=count(len(own)))


def _lost_goal(world: World, difference: FirstDifference) -> str:
    """Where a dead end keeps paying, a step that is worth no more has given up on the goal."""
    model = world.model
    goals = [
        arrival.rule.event
        for arrival in model.arrivals
        if arrival.ends and not arrival.rule.without
    ]
    if not (difference.hopeless and model.dead_end and goals):
        return ""
    return say("lost_goal", event=goals[0] or say("finish"))


def _scores(template: str, world: World, difference: FirstDifference) -> str:
    if difference.expected_value is None:
        return say("not_possible")
    own, expected = apart(difference.agent_value, difference.expected_value)
    loss = number(difference.expected_value - difference.agent_value)
    best = difference.agent_value if difference.best_value is None else difference.best_value
    if best > difference.expected_value > difference.agent_value:
        template += ".later"  # The choice is sound, and what the agent does after it is not.
    words = {"own": own, "expected": expected, "loss": loss, "best": number(best)}
    return say(template, agent=world.agent_noun, **words)


def _left_over(world: World, plan: Plan | None, found: Explanation) -> str:
    numbers = [str(world.steps_before + step) for step in found.missed[:_STEPS_NAMED]]
    if len(found.missed) > _STEPS_NAMED:
        numbers.append(say("more", count=count(len(found.missed) - _STEPS_NAMED)))
    if plan is None:
        return say("left_over.states", numbers=listed(numbers))
    return say("left_over.one" if len(numbers) == 1 else "left_over.many", numbers=listed(numbers))


def _ruled_out(answer: Answer) -> str:
    beliefs: dict[str, str] = {}
    for belief in answer.ruled_out:
        beliefs.setdefault(belief.subject, belief.without)
    if not beliefs:
        return ""
    named = listed(list(beliefs.values())[:_BELIEFS_NAMED], "or_if")
    return say("ruled_out", count=f"{answer.search.nodes:,}", beliefs=named)
