# `make chat` and `make test` set up all that they need. Set PYTHON to choose the interpreter.

BIN := .venv/bin
READY := .venv/ready
PYTHONS := $(or $(PYTHON),python3 python3.14 python3.13 python3.12 python3.11)
COMPILE := $(BIN)/uv pip compile --quiet --universal --generate-hashes --no-header --no-annotate
BENCHMARKS := solver learners workers answer_speed own_agent why_conversation topics documents \
    understanding/score question_speed chat turns load kills

.PHONY: chat setup test lint bench lock wheels lowest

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
	$(COMPILE) pyproject.toml --group dev --group older-macs \
	    --python-version 3.11 -o requirements.lock
	$(COMPILE) bot/runtime/rasa.in --overrides bot/runtime/rasa-overrides.in \
	    --python-version 3.10 -o bot/runtime/rasa.lock

# Whether the lock files can be installed on each machine that the README names.
wheels: $(READY)
	@scripts/wheels.sh

# Tests with the lowest versions that pyproject.toml allows.
lowest: $(READY)
	@scripts/lowest.sh $(ARGS)

$(READY): pyproject.toml requirements.lock
	@scripts/install.sh $(PYTHONS)
	@touch $@
