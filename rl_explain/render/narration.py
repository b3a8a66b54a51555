"""The text of an answer: what the agent did, why, and what would have made it do otherwise."""

from collections.abc import Sequence

from howcome.rl_explain.answer import Verdict
from howcome.rl_explain.evaluators.exact import Difference, Evaluation, Problem
from howcome.rl_explain.model.dynamics import replay, step
from howcome.rl_explain.model.world import World
from howcome.rl_explain.observer import paths
from howcome.rl_explain.observer.expectation import Plan
from howcome.rl_explain.phrases import apart, count, listed, number, paragraph, say, steps
from howcome.rl_explain.search.dijkstra import SearchResult
from howcome.rl_explain.solver.trajectory import StateAction, trajectory
from howcome.rl_explain.transforms.transform import Standing

_STEPS_NAMED = 4
_BELIEFS_NAMED = 2


def tour(world: World, moves: Sequence[StateAction], question: Problem | None) -> str:
    """What the agent does, and a question to try."""
    if not moves:
        return paragraph(say("tour.helpless", agent=world.agent_noun))
    actions = [move.action for move in moves]
    path = list(replay(world.model, actions))
    lucky = any(len(each.transitions) > 1 for each in path)
    last = path[-1].likeliest
    if last.ends and paths.hazard(last):
        template = "tour.ends_badly"
    elif last.ends:
        template = "tour.ends_luckily" if lucky else "tour.ends"
    elif last.state in {move.state for move in moves}:
        template = "tour.waits_for_luck" if lucky else "tour.goes_round"
    else:
        template = "tour.stuck"
    told = say(
        template,
        agent=world.agent_noun,
        way=paths.whole(world, actions),
        steps=steps(len(moves)),
        event=last.ends and (last.ends.event or say("finish")),
    )
    if question is None:
        return paragraph(told)
    return paragraph(told, _invitation(question))


def _invitation(question: Problem) -> str:
    world, difference = question.world, question.pivot or question.differences[0]
    if difference.step:
        phrase = world.model.named[difference.expected.action].phrase
        return say("tour.question_later", action=phrase, number=difference.step + 1)
    plan = question.expectation
    actions = plan.actions if isinstance(plan, Plan) else ()
    return say(
        "tour.question", way=paths.opening(world, actions or [difference.expected.action])[0]
    )


def answer(
    problem: Problem, verdict: Verdict, evaluations: Sequence[Evaluation], findings: SearchResult
) -> str:
    if verdict is Verdict.AS_EXPECTED:
        return paragraph(_agreement(problem), _cut_short(problem))
    difference = problem.pivot or problem.differences[0]
    choice = _choice(problem, difference)
    if verdict is Verdict.EQUALLY_GOOD:
        return paragraph(choice, say("equally_good"), _cut_short(problem))
    if verdict is Verdict.AGENT_SUBOPTIMAL:
        return paragraph(choice, _scores("agent_suboptimal", problem, difference))
    if verdict is Verdict.EXPLAINED:
        return paragraph(choice, explanation(problem, evaluations[0]))
    if findings.seed_alone:
        return paragraph(choice, _drawback(problem, None))
    caveat = say("stopped") if findings.stopped else say("unchecked") if findings.unchecked else ""
    if verdict is Verdict.PARTLY_EXPLAINED:
        return paragraph(choice, say("partly"), explanation(problem, evaluations[0]), caveat)
    drawback = _drawback(problem, None)
    return paragraph(choice, drawback, say("unexplained"), _ruled_out(findings), caveat)


def explanation(problem: Problem, evaluation: Evaluation) -> str:
    rules = [transform.rule for transform in evaluation.transforms]
    facts = listed([*dict.fromkeys(say("that", fact=rule.fact) for rule in rules)], "and_clause")
    beliefs = listed([rule.without for rule in rules])
    if evaluation.missed:
        share = f"{min(max(evaluation.satisfaction, 0.01), 0.99):.0%}"
        would = say(
            "would_partly", beliefs=beliefs, share=share, where=_left_over(problem, evaluation)
        )
        return paragraph(say("missed", facts=facts), would)
    standings = {each.standing for each in evaluation.transforms}
    if Standing.INVENTED in standings and min(standings) >= Standing.NUMBER:
        # "You may have missed that it is free to ..." would hide the plain reason.
        return paragraph(_drawback(problem, evaluation), say("only_if", beliefs=beliefs))
    if isinstance(problem.expectation, Plan) and len(problem.expectation) < len(
        evaluation.actions
    ):
        opening, length = paths.opening(problem.world, evaluation.actions)
    else:
        opening, length = "", 0
    says_more = length > len(problem.expectation)
    would = say("would" if says_more else "would_agree", beliefs=beliefs, way=opening)
    return paragraph(say("missed", facts=facts), would, _drawback(problem, evaluation))


def _agreement(problem: Problem) -> str:
    world = problem.world
    if not isinstance(problem.expectation, Plan):
        return say("as_expected.policy", agent=world.agent_noun)
    expected = [visit.action for visit in problem.visits]
    moves = trajectory(problem.real.graph, problem.policy)
    opening, length = paths.opening(world, [move.action for move in moves])
    told = opening if length > len(expected) else paths.whole(world, expected)
    return say("as_expected.plan", agent=world.agent_noun, way=told)


def _cut_short(problem: Problem) -> str:
    if len(problem.visits) >= len(problem.expectation):
        return ""
    *_, last = problem.expectation.replay(problem.world.model)
    event = last.likeliest.ends and last.likeliest.ends.event
    return say("cut_short", steps=steps(len(problem.visits)), event=event or say("finish"))


def _choice(problem: Problem, difference: Difference) -> str:
    world = problem.world
    moves = trajectory(problem.real.graph, problem.policy, difference.expected.state)
    actions = [move.action for move in moves]
    told, length = paths.opening(world, actions)
    if moves and length == len(moves):
        last = step(world.model, moves[-1].state, world.model.named[actions[-1]])
        if hazard := paths.hazard(last.likeliest):
            told = say("only_to", way=told, event=hazard.event)
    state = problem.real.graph.state(difference.expected.state)
    if isinstance(problem.expectation, Plan):
        where = paths.at_step(world, difference.step, state) if difference.step else ""
    else:
        where = paths.in_state(world, state)
    expected = world.model.named[difference.expected.action]
    only_later = expected.name in actions[:length]
    return say(
        "choice.later" if where else "choice.start",
        agent=world.agent_noun,
        way=told,
        action=say("at_once", action=expected.phrase) if only_later else expected.phrase,
        where=where,
    )


def _drawback(problem: Problem, evaluation: Evaluation | None) -> str:
    """What goes wrong on the expected path, as the observer would continue it; or its score."""
    world, expectation = problem.world, problem.expectation
    mishap = setback = ""
    if isinstance(expectation, Plan):
        plan = expectation
        # Only a missed rule can trip up the rest of the way; a wrong number cannot.
        if evaluation and any(each.standing < Standing.NUMBER for each in evaluation.transforms):
            plan = max(plan, Plan(evaluation.actions), key=len)
        template = "as_things_are" if evaluation else "your_way"
        mishap = paths.mishap(world, plan.replay(world.model), template)
        if evaluation:
            subjects = {each.rule.subject for each in evaluation.transforms}
            setback = paths.setback(world, plan.replay(world.model), subjects)
        else:
            mishap = paragraph(mishap, paths.obstacle(plan.replay(world.model)))
    scores = _scores("scores", problem, problem.pivot) if problem.pivot else ""
    return mishap or _lost_goal(problem) or paragraph(setback, scores)


def _lost_goal(problem: Problem) -> str:
    """Where a dead end keeps paying, a step that is worth no more has given up on the goal."""
    model, pivot = problem.world.model, problem.pivot
    goals = [each.rule.event for each in model.arrivals if each.ends and not each.rule.without]
    if not (pivot and model.dead_end and goals and pivot.expected.choice is not None):
        return ""
    if not problem.real.is_hopeless(pivot.expected.choice):
        return ""
    return say("lost_goal", event=goals[0] or say("finish"))


def _scores(template: str, problem: Problem, difference: Difference) -> str:
    if difference.expected.choice is None:
        return say("not_possible")
    values = problem.real.q[[difference.choice, difference.expected.choice]].tolist()
    own, expected = apart(*values)
    loss = number(values[1] - values[0])
    return say(template, agent=problem.world.agent_noun, own=own, expected=expected, loss=loss)


def _left_over(problem: Problem, evaluation: Evaluation) -> str:
    numbers = [str(position + 1) for position in evaluation.missed[:_STEPS_NAMED]]
    if len(evaluation.missed) > _STEPS_NAMED:
        numbers.append(say("more", count=count(len(evaluation.missed) - _STEPS_NAMED)))
    if not isinstance(problem.expectation, Plan):
        return say("left_over.states", numbers=listed(numbers))
    return say("left_over.one" if len(numbers) == 1 else "left_over.many", numbers=listed(numbers))


def _ruled_out(findings: SearchResult) -> str:
    beliefs: dict[str, str] = {}
    for transform in findings.ruled_out:
        beliefs.setdefault(transform.rule.subject, transform.rule.without)
    if not beliefs:
        return ""
    named = listed(list(beliefs.values())[:_BELIEFS_NAMED], "or_if")
    return say("ruled_out", count=f"{findings.nodes:,}", beliefs=named)
