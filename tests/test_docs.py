"""The manual: its links lead somewhere, and what the README shows is what happens."""

import json
import os
import re
import shlex
import subprocess
import sys
import time
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import unquote, urlsplit

import gymnasium
import httpx
import pytest
from markdown_it import MarkdownIt
from typer.testing import CliRunner

from drivers.api import text_of
from drivers.databases import free_port
from drivers.documents import handbook
from howcome.cli.app import app

CHECKOUT = Path(__file__).resolve().parents[1]
README = CHECKOUT / "README.md"
CHAT = CHECKOUT / "docs" / "chat.md"
PAGES = [
    README,
    *sorted(CHECKOUT.glob("docs/*.md")),
    CHECKOUT / "benchmarks" / "README.md",
    CHECKOUT / "CHANGELOG.md",
]
HOWCOME = [sys.executable, "-m", "howcome.cli"]
START_SECONDS = 300


def blocks(page):
    return MarkdownIt("commonmark").enable("table").parse(page.read_text("utf-8"))


def spans(page):
    return [span for block in blocks(page) for span in block.children or ()]


def anchors(page):
    """Those that GitHub gives the headings. A repeated one gets a number, and is not linked to."""
    tokens = blocks(page)
    titles = [
        "".join(span.content for span in tokens[at + 1].children)
        for at, token in enumerate(tokens)
        if token.type == "heading_open"
    ]
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


def links(page):
    """Each relative link and picture as a file, and the anchor in it."""
    for span in spans(page):
        address = urlsplit(span.attrGet("href") or span.attrGet("src") or "")
        if not address.scheme and (address.path or address.fragment):
            file = (page.parent / unquote(address.path)).resolve() if address.path else page
            yield file, unquote(address.fragment)


def broken_links(page):
    return [
        f"{file.name}#{anchor}"
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]


def python_in(page):
    return "\n".join(block.content for block in blocks(page) if block.info == "python")


def commands(page):
    code = "".join(block.content for block in blocks(page) if block.type == "fence")
    lines = re.findall(r"^howcome (.*)", code, re.MULTILINE)
    return [shlex.split(line, comments=True) for line in lines]


def sample_conversation():
    """Pairs of what is typed and the lines of the reply."""
    [sample] = [block.content for block in blocks(CHAT) if block.content.startswith("you> ")]
    exchanges = [exchange.splitlines() for exchange in sample.split("you> ")[1:]]
    return [(typed, reply) for typed, *reply in exchanges]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(CHECKOUT)))
def test_every_relative_link_and_anchor_resolves(page):
    assert broken_links(page) == []


def test_a_missing_file_picture_or_heading_counts_as_broken(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# The `why` form, again\n\n[a](#the-why-form-again) [b](https://example.org/x#y)\n\n"
        "| [c](page.md#other) | ![d](gone.png) [e](gone.md) |\n| --- | --- |\n"
    )

    assert broken_links(page) == ["page.md#other", "gone.png#", "gone.md#"]


def test_the_readme_leads_to_every_page_and_every_picture_is_shown():
    linked = {page: {file for file, _ in links(page)} for page in PAGES}

    assert set(PAGES[1:]) <= linked[README]
    assert set(CHECKOUT.glob("docs/images/*")) <= set().union(*linked.values())


def test_every_path_in_the_architecture_exists():
    """The page writes each from the root, so a bare file name fails too."""
    code = [
        span.content
        for span in spans(CHECKOUT / "docs" / "architecture.md")
        if span.type == "code_inline"
    ]
    paths = [
        each for each in code if re.fullmatch(r"[\w.]+/[\w./-]*|\w+\.(py|toml|ya?ml|lock)", each)
    ]

    assert "bot/channels/gateway.py" in paths
    assert [path for path in paths if not (CHECKOUT / path).exists()] == []


def test_every_page_that_the_source_names_exists(require):
    """Tests are left out, since they make up folders of notes."""
    search = [require("git"), "grep", "-IoE", r"docs/[A-Za-z0-9_/-]+\.md", "--", ".", ":!tests"]
    found = subprocess.check_output(search, cwd=CHECKOUT, text=True).splitlines()

    assert [each for each in found if not (CHECKOUT / each.rpartition(":")[2]).exists()] == []


@pytest.mark.parametrize("page", list(filter(python_in, PAGES)), ids=lambda page: page.name)
def test_the_python_of_a_page_runs_from_top_to_bottom(page, monkeypatch, capsys):
    monkeypatch.chdir(CHECKOUT)

    exec(compile(python_in(page), page.name, "exec"), {"__name__": "__main__"})

    assert capsys.readouterr().out.strip()


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return {"HOWCOME_HOME": str(tmp_path_factory.mktemp("reader"))}


@pytest.fixture(scope="module")
def chatted(home, rasa_install):
    """The turns of the sample conversation, after which the bot knows the reader."""
    typed = "".join(f"{typed}\n" for typed, _ in sample_conversation())
    output = subprocess.check_output(
        [*HOWCOME, "chat", "--json", "--seed", "0"], input=typed, env=os.environ | home, text=True
    )
    return [json.loads(line) for line in output.splitlines()]


def test_the_sample_conversation_is_what_the_bot_says(chatted):
    for (_, reply), turn in zip(sample_conversation(), chatted, strict=True):
        buttons = re.findall(r"\[(.+?)\]", reply[-1])
        words = " ".join(reply[:-1] if buttons else reply).split()

        assert words == text_of(turn).split()
        assert buttons in ([], turn["messages"][-1]["buttons"])


def write_pdf(path):
    path.write_bytes(handbook(".pdf"))


def write_checkpoint(path):
    if not (find_spec("stable_baselines3") or os.environ.get("CI")):
        pytest.skip("needs the extra `deep`")
    from stable_baselines3 import DQN

    DQN("MlpPolicy", gymnasium.make("FrozenLake-v1"), seed=0).save(path)


INPUTS = {".pdf": write_pdf, ".zip": write_checkpoint}
SERVING = [words for words in commands(README) if words[0] == "serve"]
ENDING = [words for words in commands(README) if words not in SERVING]


@pytest.mark.parametrize("words", ENDING, ids=" ".join)
@pytest.mark.usefixtures("chatted")
def test_a_command_of_the_readme_runs(words, home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = [Path(word) for word in words if Path(word).suffix]
    for file in files:
        if file.suffix in INPUTS:
            INPUTS[file.suffix](file)

    result = CliRunner(env=home).invoke(app, words)

    assert result.exit_code == 0, result.output
    assert result.stdout.strip()
    assert [file for file in files if not file.exists()] == []


@pytest.mark.usefixtures("rasa_install")
def test_the_readmes_server_gives_the_chat_page(home):
    [words], port = SERVING, free_port()
    deadline = time.monotonic() + START_SECONDS
    with subprocess.Popen([*HOWCOME, *words, f"--port={port}"], env=os.environ | home) as server:
        try:
            while True:
                try:
                    page = httpx.get(f"http://127.0.0.1:{port}/", timeout=START_SECONDS)
                    break
                except httpx.TransportError:
                    assert server.poll() is None
                    assert time.monotonic() < deadline
                    time.sleep(0.2)
        finally:
            server.terminate()

    assert "widget.js" in page.raise_for_status().text
