"""Questions about a simulated environment, which has episodes and steps but no places or rules."""

from collections.abc import Sequence

from howcome.explainer import Embed
from howcome.rl_explain.rollouts.wording import way
from howcome.rl_explain.worlds.gym.world import RolloutWorld
from howcome.service.catalogue.agents import Agent
from howcome.service.phrases import say
from howcome.service.skills.why.reading import moments
from howcome.service.skills.why.reading.english import normalised
from howcome.service.skills.why.reading.lexicon import times_in
from howcome.service.skills.why.reading.matcher import find, take, without
from howcome.service.skills.why.reading.plans import held, in_notation, parsed
from howcome.service.skills.why.reading.results import Unclear, Understood, not_placed
from howcome.service.skills.why.reading.syntax import LAST
from howcome.service.skills.why.reading.vocabulary import Vocabulary, vocabulary_of
from howcome.service.state.inquiry import Detail, PartialQuery, Plan, Query

_Plans = tuple[list[Plan], list[str]]
"""The plans that some words may mean, and the words that those leave unread."""


def in_episode(agent: Agent, text: str, start: str) -> Agent:
    """Return the agent in the episode that a text names, or else in the one at `start`."""
    found = find("episode", normalised(text))
    return agent.started_at(f"seed={int(found.numbers[0])}" if found else start)


def read_question(agent: Agent, partial: PartialQuery, embed: Embed) -> Understood | Unclear:
    """Read a question as a plan from one step of an episode, or say which detail is missing."""
    vocabulary, world = vocabulary_of(agent.run_world, embed), agent.run_world
    agent = in_episode(agent, partial.text, partial.viewpoint.start)
    seconds, sentence = take("seconds", without(normalised(partial.text), "episode"))
    sooner, sentence = take("sooner", sentence)
    question = vocabulary.parse(sentence, (*agent.names, *partial.called))
    seen, unread = _plans(world, vocabulary, question.seen)
    taking = moments.steps_taking(agent, [plan[0] for plan in seen])
    is_staying = agent.start == partial.viewpoint.start and not question.soon
    step = partial.viewpoint.step if is_staying else 1
    step = partial.step or next((later for later in taking if later >= step), step)
    plans, left = _plans(world, vocabulary, question.wanted or "")
    if sooner and plans and not partial.step:
        step = _sooner(agent, plans[0][0], partial.viewpoint.step if is_staying else 1)
    if question.moments and not partial.step:
        step, *others = moments.steps_at(agent, vocabulary, *question.moments) or [0]
        if (words := [moment.words for moment in question.moments if moment.words]) and not step:
            return Unclear(Detail.STEP, not_placed(words), start=agent.start)
        if others:
            return Unclear(Detail.STEP, steps=(step, *others), start=agent.start)
    if not 1 <= step <= len(agent.actions):
        return moments.no_such_step(agent)

    taken, is_alike = agent.actions[step - 1], world.actions.are_alike
    other_plans = [(name,) for name in world.actions.alternatives() if not is_alike(name, taken)]
    left += vocabulary.foreign(unread) if plans else unread
    is_placed = question.moments or partial.step or step in taking or not left
    is_a_guess = question.wanted is None and is_placed and other_plans and not partial.expected
    is_mistaken = is_a_guess and len(seen) == 1 and not unread and not is_alike(seen[0][0], taken)
    if is_mistaken:  # It does not do there what the person says, so that is what to compare with.
        plans, left = seen, []
    elif is_a_guess:  # How the person has described its choice changes nothing.
        plans, left = [_likeliest_other(agent, step, other_plans)], []
    last, longest = step, _longest(agent)
    if until := question.until:
        last = next(iter(moments.steps_at(agent, vocabulary, until)), 0)
        last = longest if until.step == LAST else last
    note = not_placed(left) if last >= step else say("span_unclear")
    if seconds:  # A frame rate need not be the simulation's own pace, so the person confirms it.
        rate = world.simulator.env.metadata.get("render_fps") or 1
        last, note = step - 1 + round(rate * [*seconds[0].numbers, 1][0]), say("counts_steps")
    if written := partial.expected or in_notation(world, partial.text, longest - step + 1):
        plans, note, last = [written], "", step if len(written) > 1 else last
    offered = tuple(held(plan, last - step + 1) for plan in (*plans, *other_plans))
    if note or len(plans) != 1:
        return Unclear(Detail.EXPECTATION, note, (step,), offered, agent.start)
    where = say("of_episode", step=step, seed=agent.run_world.options.seed)
    query = Query(agent.name, agent.actions[: step - 1] + offered[0], step, agent.start)
    gloss = "read_as_mistaken" if is_mistaken else "read_as_instead" if is_a_guess else "read_as"
    slots = {"way": way(world, offered[0]), "action": way(world, [taken]), "where": where}
    return Understood(query, say(gloss, **slots))


def _sooner(agent: Agent, action: str, in_focus: int) -> int:
    """Give the step before the agent begins an action, or else before the one in focus."""
    begun = [
        at for at in moments.first_of_each_run(moments.steps_taking(agent, [action])) if at > 1
    ]
    otherwise = in_focus if in_focus > 1 else len(agent.actions)
    return max(min(begun, key=lambda at: abs(at - in_focus), default=otherwise) - 1, 1)


def _likeliest_other(agent: Agent, step: int, others: Sequence[Plan]) -> Plan:
    """Pick the other action that the agent itself takes nearest in time to a step."""
    is_alike = agent.run_world.actions.are_alike

    def distance(plan: Plan) -> int:
        steps = (at for at, name in enumerate(agent.actions, 1) if is_alike(name, plan[0]))
        return min((abs(at - step) for at in steps), default=len(agent.actions))

    return min(others, key=distance)


def _longest(agent: Agent) -> int:
    """How long an episode can last, as far as is known."""
    origin, episode = agent.run_world.origin, agent.tour.agent.episode
    measured = agent.tour.measured.agent if agent.tour.measured else None
    is_fixed = measured and measured.episodes > 1 and measured.steps == len(agent.actions)
    if episode and (episode.ending is None or is_fixed):
        return episode.steps
    lengths = (round(group.steps) for group in agent.tour.endings)
    return (origin and origin.time_limit) or max([2 * len(agent.actions), *lengths])


def _plans(world: RolloutWorld, vocabulary: Vocabulary, words: str) -> _Plans:
    if all(name.lstrip("-").isdigit() for name in world.model.named):
        return _by_numbers(world, vocabulary, words)
    plans: list[Plan] = []
    for mentions in filter(None, map(vocabulary.actions, words.split(" or "))):
        open_ones = next((mention.names for mention in mentions if len(mention.names) > 1), ("",))
        for name in open_ones:
            plans.append(tuple(name if name in it.names else it.names[0] for it in mentions))
    heading = find("heading", words)  # To "go left" is not to fire the left engine.
    last_words = {world.actions.phrase(name).split()[-1] for plan in plans for name in plan}
    if heading and heading.text.split()[-1] not in last_words:
        return plans, [heading.text]
    return plans, vocabulary.left_over(words)


def _by_numbers(world: RolloutWorld, vocabulary: Vocabulary, words: str) -> _Plans:
    left = without(words, "number", "count", "nothing", "quantity", "frame").split()
    plans: list[Plan] = [() for _ in words.split(" or ")]
    for place, option in enumerate(words.split(" or ")):
        for part in option.split(" then "):
            numbers = [found.text for found in take("number", part)[0]]
            written = " ".join(numbers) or ("0" if find("nothing", part) else "")
            steps = parsed(world, f"({written})") or parsed(world, written)
            plans[place] += steps * times_in(part)
            left += [] if steps else numbers
    return list(filter(None, plans)), vocabulary.foreign(left)
