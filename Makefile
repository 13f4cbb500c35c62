# Needs Python 3.11 or later. Everything is installed into $(VENV).
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# The whole-site tests mostly wait, so there are more processes than cores.
JOBS ?= 3
PYTEST := env -u DATABASE_URL -u REDIS_URL -u PYTHONDONTWRITEBYTECODE OMP_NUM_THREADS=1 $(BIN)/python -m pytest -q -rsfE --dist loadfile --no-loadscope-reorder
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable

.PHONY: help demo install test lint format bench screenshots backup-fixture constraints

help: ## List these targets
	@sed -n 's/^\([a-z]*\):.*## \(.*\)/make \1|\2/p' Makefile | awk -F'|' '{printf "%-18s%s\n", $$1, $$2}'

demo: $(VENV)/installed ## Serve a fictional newsroom with simulated readers (PORT=8000)
	@exec $(BIN)/groundswell demo $(if $(PORT),--port $(PORT))

install: $(VENV)/installed ## Install the groundswell command into .venv/bin

test: $(VENV)/installed-dev ## Run every test, then the database tests again on PostgreSQL
	$(PYTEST) --numprocesses $(JOBS)
	@if $(BIN)/python -m benchmarks.rig initdb; \
	then TEST_DATABASE=postgresql $(PYTEST) --numprocesses 2; \
	else echo "SKIPPED the second pass, on PostgreSQL"; test "$$CI" != true; fi

lint: $(VENV)/installed-dev ## Check style, types, the import order and missing migrations
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m django makemigrations --check --dry-run --settings tests.settings

format: $(VENV)/installed-dev ## Fix what ruff can fix
	$(BIN)/ruff check --fix
	$(BIN)/ruff format

bench: $(VENV)/installed-dev ## Measure speed beside the baselines (ARGS=--help for the options)
	$(BIN)/python -m benchmarks $(ARGS)

screenshots: $(VENV)/installed-dev ## Redraw the screenshots in docs/img from the demo
	$(BIN)/python -m docs.screenshots

backup-fixture: $(VENV)/installed-dev ## Make this release's backup, which the tests of later releases restore
	$(BIN)/python -m tests.system.backup_fixture

constraints: $(VENV)/installed-dev ## Pin the versions that are installed now
	$(BIN)/python -m pip freeze --exclude-editable > constraints.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Groundswell needs Python 3.11 or later. Try: make PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV) || { rm -f $@; exit 1; }

$(VENV)/installed: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing into $(VENV), which takes a minute or two."
	@$(INSTALL) .
	@touch $@

$(VENV)/installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing into $(VENV), with the tools for tests, which takes a few minutes."
	@$(INSTALL) '.[dev,embeddings]'
	@touch $@ $(VENV)/installed
