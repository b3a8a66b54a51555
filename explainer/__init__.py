"""SNAPE: an explainer that plans each move for the person in front of it."""

from howcome.explainer.explainer import Explainer
from howcome.explainer.feedback import Feedback, Reply, Signal
from howcome.explainer.formats.files import load_topic, save_topic
from howcome.explainer.key_points.models import AuthoringModels, Span, SpanReader
from howcome.explainer.lesson import Lesson
from howcome.explainer.partner.model import Partner, TopicKnowledge
from howcome.explainer.retrieval.models import CrossEncoders, Embed
from howcome.explainer.topic import (
    Block,
    Comparison,
    Fact,
    Move,
    Picture,
    Question,
    Role,
    Subject,
    Topic,
    TopicError,
)
from howcome.explainer.turn import Coverage, Grade, Step, Turn, Utterance

__all__ = [
    "AuthoringModels",
    "Block",
    "Comparison",
    "Coverage",
    "CrossEncoders",
    "Embed",
    "Explainer",
    "Fact",
    "Feedback",
    "Grade",
    "Lesson",
    "Move",
    "Partner",
    "Picture",
    "Question",
    "Reply",
    "Role",
    "Signal",
    "Span",
    "SpanReader",
    "Step",
    "Subject",
    "Topic",
    "TopicError",
    "TopicKnowledge",
    "Turn",
    "Utterance",
    "load_topic",
    "save_topic",
]
