"""The wording for a world that is run: how whole episodes end, and what they return."""

from howcome.rl_explain.answer import Answer, Episode, Explanation, Rating, Verdict
from howcome.rl_explain.model.world import World
from howcome.rl_explain.observer import paths
from howcome.rl_explain.phrases import apart, listed, paragraph, say, steps

_BY_RATING = {
    Rating.TIE: "continuous.as_good",
    Rating.BETTER: "continuous.better",
    Rating.SLIGHTLY_WORSE: "continuous.a_little_worse",
}


def tour(world: World, answer: Answer) -> str:
    outcome = _outcome(answer.agent.episode)
    return paragraph(_choice(world, answer), say("continuous.tour", outcome=outcome))


def verdict(world: World, answer: Answer) -> str:
    choice, difference = _choice(world, answer), answer.difference
    if difference is None or answer.expected is None:
        return paragraph(choice, say("continuous.as_expected"))
    if difference.expected_value is None:
        comparison = say("not_possible")
    else:
        value, own = apart(difference.expected_value, difference.agent_value)
        outcome = _outcome(answer.expected.episode)
        comparison = say("continuous.your_way", outcome=outcome, value=value, own=own)
    if answer.verdict is Verdict.EXPLAINED:
        reason = answer.explanations[0].text
    elif difference.rating in _BY_RATING:
        reason = say(_BY_RATING[difference.rating])
    elif answer.search.stopped:
        reason = say("stopped")
    else:
        nouns = listed(answer.search.parameters or [say("continuous.anything")], "or")
        reason = say("continuous.unexplained", nouns=nouns)
    return paragraph(choice, comparison, reason)


def explanation(world: World, answer: Answer, found: Explanation) -> str:
    return say(
        "continuous.explained",
        fact=listed([each.fact for each in found.transforms]),
        belief=listed([each.without for each in found.transforms]),
        outcome=_outcome(found.episode),
    )


def _choice(world: World, answer: Answer) -> str:
    opening, _ = paths.opening(world, answer.agent.actions)
    return say("continuous.does", agent=world.agent_noun, way=opening)


def _outcome(episode: Episode | None) -> str:
    if episode is None:
        raise ValueError("An evaluator that gives the agent's episode must give all the others.")
    template = "runs_out" if episode.ending is None else "ends"
    return say(f"continuous.outcome.{template}", event=episode.ending, steps=steps(episode.steps))
