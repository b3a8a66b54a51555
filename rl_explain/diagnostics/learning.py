"""What an answer adds when the agent is a learner."""

from howcome.rl_explain.actors.learner import LearningActor
from howcome.rl_explain.phrases import count, say
from howcome.rl_explain.search.dijkstra import SearchResult


def evidence(actor: LearningActor, result: SearchResult) -> str:
    """What training it again has shown."""
    if result.seed_alone:
        return say("seed_alone")
    if result.explanations and len(actor.seeds) > 1:
        return say("retrained", quorum=count(actor.quorum), runs=count(len(actor.seeds)))
    return ""
