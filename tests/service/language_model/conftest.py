from contextlib import closing

import pytest

from drivers.model_server import ModelServer
from howcome.service.inference.checkpoints import fetch_cross_encoders
from howcome.service.setup.settings import Settings


@pytest.fixture
def server():
    with closing(ModelServer()) as running:
        yield running


@pytest.fixture
def configured(tmp_path):
    """A function that gives settings for an endpoint, with an empty home and cache."""

    def settings(url, **more):
        usual = Settings()
        return Settings(
            home=tmp_path / "home",
            cache=tmp_path / "cache",
            cross_encoders=fetch_cross_encoders(usual),
            llm_url=url,
            **{"llm_model": "scripted", "llm_seconds": 30, "seed": 0} | more,
        )

    return settings
