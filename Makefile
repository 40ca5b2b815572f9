PYTHON ?= python3
BIN := .venv/bin
# Passed on to the command behind a target, as in: make verify ARGS="--profile full congealing"
ARGS ?=

.PHONY: verify test lint install calibrate bench schema

verify: install
	$(BIN)/claimtest verify $(ARGS)

test: install
	$(BIN)/pytest -n auto $(ARGS)

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/claimtest lint

install: .venv/installed

.venv/installed: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit("claimtest needs Python 3.11 or later; set PYTHON" * (sys.version_info < (3, 11)) or 0)'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --requirement requirements.txt --editable '.[dev]'
	$(BIN)/python -m compileall -q src
	touch $@

calibrate: install
	$(BIN)/python -m benchmarks.calibration $(ARGS)

# The peers have an environment of their own, so that their dependencies cannot move our pins.
bench: install .venv-peers/installed
	$(BIN)/python -m compileall -q src
	$(BIN)/python -m benchmarks.speed --peers .venv-peers/bin $(ARGS)

.venv-peers/installed: benchmarks/peers.txt
	$(PYTHON) -m venv .venv-peers
	.venv-peers/bin/pip install --quiet --requirement $<
	touch $@

schema: install
	$(BIN)/claimtest schema claim > schema/claim.json
	$(BIN)/claimtest schema paper > schema/paper.json
