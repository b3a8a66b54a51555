"""The converted networks, against what the same checkpoints give in transformers."""

import pytest

from howcome.service.inference.checkpoints import try_cross_encoders
from howcome.service.setup.errors import SetupError
from howcome.service.setup.settings import Settings

KILN = "The kiln cools for twelve hours before it is opened."
GLAZE = "Glaze is brushed on in three thin coats."
QUESTION = "How long does the kiln cool?"


def test_the_reranker_gives_the_checkpoints_scores(encoders):
    assert encoders.rerank(QUESTION, [KILN, GLAZE]) == pytest.approx([8.65, -11.28], abs=0.5)


@pytest.mark.parametrize(
    ("claim", "chances"),
    [
        ("The kiln is opened while it is still hot.", [0.948, 0.015]),
        ("The kiln cools for hours.", [0.003, 0.983]),
    ],
)
def test_entailment_gives_the_checkpoints_chances(encoders, claim, chances):
    assert encoders.entail(claim, [KILN])[0] == pytest.approx(chances, abs=0.1)


def test_the_reader_finds_a_span_only_where_there_is_one(encoders):
    glaze, kiln = encoders.read(QUESTION, [GLAZE, KILN])

    assert glaze < 0 < kiln


def test_a_text_past_the_models_length_is_cut(encoders):
    long = "clay " * 5000

    assert encoders.rerank(long, [long]).shape == (1,)
    assert encoders.read(long, [long, KILN])[1] < 0


def test_a_named_folder_that_lacks_a_model_is_an_error(tmp_path):
    with pytest.raises(SetupError, match="HOWCOME_CROSS_ENCODERS names"):
        try_cross_encoders(Settings(cross_encoders=tmp_path))
