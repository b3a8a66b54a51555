"""Where the files of the sentence model come from."""

from pathlib import Path

from howcome.service.inference.hub import download
from howcome.service.setup.errors import SetupError
from howcome.service.setup.settings import Settings

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
NETWORK = "onnx/model.onnx"
TOKENIZER = "tokenizer.json"


def has_sentence_model(settings: Settings) -> bool:
    return all((settings.sentence_model / name).is_file() for name in (NETWORK, TOKENIZER))


def fetch_sentence_model(settings: Settings) -> Path:
    """The model's folder. The network is used only if the files are not there yet."""
    folder = settings.sentence_model
    if has_sentence_model(settings):
        return folder
    if settings.embeddings:
        raise SetupError(
            f"HOWCOME_EMBEDDINGS names {folder}, which does not hold {NETWORK} and {TOKENIZER}. "
            f"Copy them there from huggingface.co/{REPOSITORY}, or unset the variable."
        )
    download(REPOSITORY, REVISION, (TOKENIZER, NETWORK), folder, "HOWCOME_EMBEDDINGS")
    return folder
