"""Where the cross-encoders come from. Each is downloaded once, and kept as a small ONNX file."""

import logging
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from howcome.service.inference.hub import download
from howcome.service.setup.errors import SetupError
from howcome.service.setup.settings import Settings

logger = logging.getLogger(__name__)

NETWORK = "model.onnx"
WEIGHTS = f"{NETWORK}.data"
TOKENIZER = "tokenizer.json"
_FILES = ("config.json", "model.safetensors", TOKENIZER)


@dataclass(frozen=True)
class Checkpoint:
    repository: str
    revision: str

    @property
    def name(self) -> str:
        return self.repository.partition("/")[2]


RERANKER = Checkpoint(
    "cross-encoder/ms-marco-MiniLM-L6-v2", "233902d25c440f23af6f7d6e94d2946bac0bee0a"
)
READER = Checkpoint("deepset/tinyroberta-squad2", "12b287c9df677e28b07f0a023850dba68c997dbf")
ENTAILMENT = Checkpoint(
    "cross-encoder/nli-MiniLM2-L6-H768", "b95119ce93d3e065de6214e38cd4a97b0f2f2c6d"
)
CHECKPOINTS = (RERANKER, READER, ENTAILMENT)


def has_cross_encoders(settings: Settings) -> bool:
    return not _missing(settings.cross_encoder_folder)


def fetch_cross_encoders(settings: Settings) -> Path:
    """Their folder. Only those that are not there yet are downloaded."""
    folder = settings.cross_encoder_folder
    if not _missing(folder):
        return folder
    if settings.cross_encoders:
        raise SetupError(
            f"HOWCOME_CROSS_ENCODERS names {folder}, which lacks {_missing(folder)[0].name}. Copy "
            "the folder cross-encoders from the cache of another howcome, or unset the variable."
        )
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "lock"):
        for checkpoint in _missing(folder):
            _install(checkpoint, folder / checkpoint.name)
    return folder


def try_cross_encoders(settings: Settings) -> Path | None:
    """The same, or None with a warning if they cannot be downloaded. Lessons work without them."""
    try:
        return fetch_cross_encoders(settings)
    except SetupError as error:
        if settings.cross_encoders:
            raise
        logger.warning("%s Until then, fewer questions get the right answer.", error)
        return None


def _missing(folder: Path) -> list[Checkpoint]:
    return [each for each in CHECKPOINTS if not (folder / each.name / NETWORK).is_file()]


def _install(checkpoint: Checkpoint, folder: Path) -> None:
    from howcome.service.inference.conversion import write_network

    folder.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder) as name:
        scratch = Path(name)
        download(
            checkpoint.repository, checkpoint.revision, _FILES, scratch, "HOWCOME_CROSS_ENCODERS"
        )
        write_network(scratch, scratch / NETWORK)
        shutil.copymode(scratch / NETWORK, scratch / WEIGHTS)  # onnx lets only the owner read it
        for file in (TOKENIZER, WEIGHTS, NETWORK):  # the network is the mark of completeness
            (scratch / file).replace(folder / file)
