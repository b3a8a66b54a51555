"""What an answer adds when the agent is a learner."""

from howcome.rl_explain.actors.learner import LearningActor
from howcome.rl_explain.phrases import count, say
from howcome.rl_explain.search.dijkstra import SearchResult


def evidence(learner: LearningActor, findings: SearchResult) -> str:
    """What training it again has shown."""
    if findings.seed_alone:
        return say("seed_alone")
    if findings.explanations and len(learner.seeds) > 1:
        return say("retrained", quorum=count(learner.quorum), runs=count(len(learner.seeds)))
    return ""
