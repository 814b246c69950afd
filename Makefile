PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: run test lint long-test bench screenshots

## Set up and start the demo. Flags go in ARGS, as in: make run ARGS="--port 8080"
run: $(VENV)/run.stamp
	$(BIN)/cloudtable demo $(ARGS)

## Set up and run every check.
test: lint
	scripts/system-packages.sh
	$(BIN)/pytest -n auto --dist worksteal $(ARGS)

lint: $(VENV)/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

## The property tests, with fresh seeds and many more games.
long-test: $(VENV)/dev.stamp
	$(BIN)/pytest -n auto -m hypothesis --hypothesis-profile long

bench: $(VENV)/dev.stamp
	$(BIN)/python -m tests.benchmarks $(ARGS)

screenshots: $(VENV)/dev.stamp
	$(BIN)/python -m tests.screenshots docs/images

$(BIN)/pip:
	scripts/make-venv.sh "$(PYTHON)" "$(VENV)"

$(VENV)/run.stamp: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

$(VENV)/dev.stamp: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable ".[dev]"
	touch $@ $(VENV)/run.stamp
