PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt
# Each worker imports every test file, so bytecode is saved even where Python is told not to save it.
PYTEST := PYTHONDONTWRITEBYTECODE= $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadgroup --no-loadscope-reorder

.PHONY: run quick test lint bench equality tools programs

run: $(VENV)/.app
	@$(BIN)/mergelab serve --fetch gpt2 --fetch o200k_base $(ARGS)

quick: lint
	$(PYTEST) --quick $(ARGS)

test: tools lint
	$(PYTEST) $(ARGS)

lint: $(VENV)/.tests
	$(BIN)/ruff check
	$(BIN)/ruff format --check --quiet
	$(BIN)/mypy --num-workers auto
	$(BIN)/lint-imports --no-logo

bench: tools $(VENV)/.reference
	@$(BIN)/python -m benchmarks $(ARGS)

equality: $(VENV)/.reference
	@$(BIN)/python -m benchmarks.equality $(ARGS)
	@$(BIN)/python -m benchmarks.model_equality

tools:
	@$(MAKE) --no-print-directory --jobs 2 $(VENV)/.tests programs
	@sh .ci/programs browser $(BIN)

programs:
	@sh .ci/programs debian

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "MergeLab needs Python 3.11 or newer: try make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.app: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing MergeLab into $(VENV)…"
	@$(INSTALL) --editable .
	@touch $@

$(VENV)/.tests: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing MergeLab and its test tools into $(VENV)…"
	@$(INSTALL) --editable '.[test,postgres]'
	@touch $@ $(VENV)/.app

$(VENV)/.reference: $(VENV)/.tests
	@echo "Installing PyTorch and transformers, to compare with…"
	@$(INSTALL) --editable '.[reference]'
	@touch $@
