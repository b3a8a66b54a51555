"""A real Ollama with the smallest SmolLM2. Run this file to fetch and convert the model ahead."""

import os
import subprocess
import time
from contextlib import contextmanager, suppress

import httpx
from huggingface_hub import snapshot_download

from howcome.bot.runtime.ports import two_free_ports
from howcome.bot.runtime.process import Child
from howcome.service.setup.settings import Settings

REPOSITORY = "HuggingFaceTB/SmolLM2-135M-Instruct"
FILES = ["config.json", "model.safetensors", "tokenizer*.json", "special_tokens_map.json"]
MODEL = "smollm2-135m"
START_SECONDS = 120
MODELFILE = '''FROM ./weights
TEMPLATE """{{ range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}<|im_end|>
{{ end }}<|im_start|>assistant
"""
PARAMETER stop <|im_end|>
PARAMETER num_thread 1
PARAMETER num_ctx 2048
'''


@contextmanager
def ollama(program="ollama"):
    """Gives the endpoint's address and the server, which `stop` kills."""
    folder, host = Settings().cache / "test-ollama", f"127.0.0.1:{two_free_ports('127.0.0.1')[0]}"
    variables = {"OLLAMA_HOST": host, "HOME": str(folder), "OLLAMA_NO_CLOUD": "1"}
    variables["OLLAMA_MODELS"] = str(folder / "models")
    server = Child([program, "serve"], log=folder / "ollama.log", environment=variables)
    try:
        if MODEL not in _models(host, server):
            snapshot_download(REPOSITORY, allow_patterns=FILES, local_dir=folder / "weights")
            (folder / "Modelfile").write_text(MODELFILE)
            options = {"cwd": folder, "env": os.environ | variables, "capture_output": True}
            subprocess.run([program, "create", MODEL], check=True, **options)
        yield f"http://{host}/v1", server
    finally:
        server.stop()


def _models(host, server):
    deadline = time.monotonic() + START_SECONDS
    while server.running and time.monotonic() < deadline:
        with suppress(httpx.TransportError):
            return httpx.get(f"http://{host}/v1/models", timeout=START_SECONDS).text
        time.sleep(0.1)
    raise RuntimeError(f"Ollama did not start; see {server.log}")


if __name__ == "__main__":
    with ollama():
        pass
