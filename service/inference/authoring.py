"""Loads the models with which a topic is read."""

from howcome.explainer.key_points.models import AuthoringModels
from howcome.service.inference.checkpoints import fetch_cross_encoders
from howcome.service.inference.cross_encoders import LocalCrossEncoders
from howcome.service.inference.embedder import Embedder
from howcome.service.inference.sentence_model import fetch_sentence_model
from howcome.service.setup.settings import Settings


def authoring_models(settings: Settings) -> AuthoringModels:
    """Load the reader, the entailment model and the embedder. Raises `SetupError` without them."""
    encoders = LocalCrossEncoders(fetch_cross_encoders(settings))
    return AuthoringModels(encoders, encoders.entail, Embedder(fetch_sentence_model(settings)))
