PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# Twice the cores, since many tests wait on a server or a browser.
WORKERS ?= $(shell $(PYTHON) -c 'import os; print(min(2 * os.cpu_count(), 8))')

# The tests start hundreds of processes, and each would compile its imports afresh.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test lint lint-python lint-firmware lint-pages system-packages long-test bench hardware screenshots comparator

## Set up and start the demo. Flags go in ARGS, as in: make run ARGS="--port 8080"
run: $(VENV)/run.stamp
	$(BIN)/cloudtable demo $(ARGS)

## Set up and run every check.
test: lint
	$(BIN)/pytest -n $(WORKERS) --dist worksteal $(ARGS)

## Side by side, since each spends most of its time installing.
lint:
	$(MAKE) --jobs=3 --no-print-directory lint-python lint-firmware lint-pages

lint-python: $(VENV)/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-firmware: system-packages
	$(MAKE) --silent -C firmware lint all model

lint-pages: node_modules/.package-lock.json
	npm run --silent check

system-packages:
	scripts/system-packages.sh

## The tests that are marked long, and the property tests with fresh seeds and many more games.
long-test: lint
	$(BIN)/pytest -n auto -m "long or hypothesis" --hypothesis-profile long $(ARGS)

bench: $(VENV)/dev.stamp $(VENV)/bench.stamp
	$(BIN)/python -m tests.benchmarks $(ARGS)

## The netlists, parts list, drawings and template, as in: make hardware ARGS="--edition mine.toml"
hardware: $(VENV)/hardware.stamp
	$(BIN)/python -m hardware $(ARGS)

## Trains vision/comparator.onnx afresh, which takes one to two hours on two cores.
comparator: $(VENV)/training.stamp
	$(BIN)/python -m training $(ARGS)

screenshots: $(VENV)/dev.stamp
	$(BIN)/python -m tests.screenshots $(or $(ARGS),docs/images)

# What checks the pages. The pages themselves need no Node.
node_modules/.package-lock.json: package-lock.json | system-packages
	npm ci --silent --no-audit --no-fund

$(BIN)/pip:
	scripts/make-venv.sh "$(PYTHON)" "$(VENV)"

$(VENV)/run.stamp: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

$(VENV)/hardware.stamp: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable ".[hardware]"
	touch $@

$(VENV)/training.stamp: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable ".[training]"
	touch $@

$(VENV)/bench.stamp: pyproject.toml | $(VENV)/dev.stamp
	$(BIN)/pip install --quiet --editable ".[bench]"
	touch $@

# The tests stand in for the two packages that mfrc522 needs, which work only on a Pi.
$(VENV)/dev.stamp: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --no-compile --editable ".[dev]"
	$(BIN)/pip install --quiet --no-deps mfrc522==0.0.7
	touch $@ $(VENV)/run.stamp $(VENV)/hardware.stamp
