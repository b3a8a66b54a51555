# `make chat` and `make test` set up all that they need. Set PYTHON to choose the interpreter.

BIN := .venv/bin
READY := .venv/ready
PYTHONS := $(or $(PYTHON),python3 python3.14 python3.13 python3.12 python3.11)
UV_PIN := $(shell grep -o '^uv==[^ ]*' requirements.lock)
COMPILE := $(BIN)/uv pip compile --quiet --universal --generate-hashes --no-header --no-annotate
BENCHMARKS := solver learners workers answer_speed own_agent why_conversation topics documents \
    understanding/score question_speed chat turns load kills

.PHONY: chat setup test lint bench lock

chat: $(READY)
	@exec $(BIN)/howcome chat $(ARGS)

setup: $(READY)

test: $(READY)
	$(BIN)/pytest --numprocesses 2 --dist loadfile $(ARGS)

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict -p howcome
	$(BIN)/lint-imports

bench: $(READY)
	@mkdir -p build/bench
	@for name in $(BENCHMARKS); do \
	    echo "benchmarks/$$name.py" >&2; \
	    PYTHONPATH=tests $(BIN)/python benchmarks/$$name.py >build/bench/$${name%/*}.md || exit; \
	    cat build/bench/$${name%/*}.md; \
	done

lock: $(READY)
	$(COMPILE) pyproject.toml --group dev --python-version 3.11 -o requirements.lock
	$(COMPILE) bot/runtime/rasa.in --overrides bot/runtime/rasa-overrides.in \
	    --python-version 3.10 -o bot/runtime/rasa.lock

$(BIN)/python:
	@for python in $(PYTHONS); do \
	    $$python -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15))' 2>/dev/null \
	        && exec $$python -m venv .venv; \
	done; \
	echo "howcome needs Python 3.11 to 3.14. Install one, or name it: make PYTHON=..." >&2; exit 1

$(READY): pyproject.toml requirements.lock | $(BIN)/python
	@echo "Installing howcome into .venv (first run only) ..." >&2
	@{ $(BIN)/python -m pip install --quiet --retries 1 $(UV_PIN) \
	    && $(BIN)/uv pip install --quiet -p .venv --compile-bytecode --require-hashes -r requirements.lock \
	    && $(BIN)/uv pip install --quiet -p .venv --no-deps --editable .; \
	} </dev/null >.venv/install.log 2>&1 || { \
	    echo "Could not install howcome's packages. The first run needs the network, and a build" \
	        "of each package for this machine. The installer said:" >&2; \
	    tail -n 8 .venv/install.log >&2; exit 1; }
	@touch $@
