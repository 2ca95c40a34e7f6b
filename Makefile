# Every target sets up .venv by itself, and again whenever pyproject.toml changes.
PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
BENCHMARKS ?= pictures presses records growth faults crashes load latency crowds nights review hunt

.PHONY: help demo run test lint bench setup

help:
	@echo "make demo    play in your browser; needs no token"
	@echo "make run     connect to Discord; asks for the token if .env has none"
	@echo "make test    run the tests (ARGS='-k meow' picks some)"
	@echo "make lint    ruff, mypy and import-linter"
	@echo "make bench   run the benchmarks (BENCHMARKS=pictures picks one; ARGS=--quick)"

demo: $(VENV)/.has-demo
	@exec $(BIN)/barkade demo $(ARGS)

run: $(VENV)/.has-bot
	@exec $(BIN)/barkade run

test: $(VENV)/.has-dev
	$(BIN)/python -m pytest -n auto --dist worksteal -ra $(ARGS)

lint: $(VENV)/.has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy

bench: $(VENV)/.has-dev
	@failed=; for name in $(BENCHMARKS); do \
		echo "== $$name"; $(BIN)/python -m benchmarks $$name $(ARGS) || failed="$$failed $$name"; \
	done; test -z "$$failed" || { echo "Failed:$$failed"; exit 1; }

setup: $(VENV)/.has-dev

# pip, not python, marks the environment as whole: without ensurepip, venv stops halfway.
$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || { \
		echo "Barkade needs Python 3.11 or later. Name one: make $(MAKECMDGOALS) PYTHON=python3.12"; \
		exit 1; }
	$(PYTHON) -m venv $(VENV)

INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --editable

$(VENV)/.has-bot: pyproject.toml | $(BIN)/pip
	$(INSTALL) .
	@touch $@

$(VENV)/.has-demo: pyproject.toml | $(BIN)/pip
	$(INSTALL) ".[demo]"
	@touch $(VENV)/.has-bot $@

$(VENV)/.has-dev: pyproject.toml | $(BIN)/pip
	$(INSTALL) ".[dev]"
	@touch $(VENV)/.has-bot $(VENV)/.has-demo $@
