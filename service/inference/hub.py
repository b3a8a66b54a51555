"""Downloads from Hugging Face."""

from collections.abc import Iterable
from pathlib import Path

from howcome.service.setup.errors import SetupError


def download(
    repository: str, revision: str, files: Iterable[str], folder: Path, setting: str
) -> None:
    """`setting` is the variable by which someone without a network can name a copy."""
    from huggingface_hub import hf_hub_download, logging
    from huggingface_hub.utils.tqdm import disable_progress_bars

    logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    disable_progress_bars()
    try:
        for name in files:
            # The models are public, and an expired token would be refused.
            hf_hub_download(repository, name, revision=revision, local_dir=folder, token=False)
    except Exception as error:  # the hub lets its HTTP library's errors through, whichever it is
        raise SetupError(
            f"Could not download the model {repository} from huggingface.co. The first "
            f"run needs the network: connect and try again, or set {setting} to a copy."
        ) from error
