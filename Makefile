# `make run` starts the app, `make test` tests it and `make lint` checks the source.
# `make quick` leaves out the slow tests: those that need a browser, a server or another process.

VENV ?= .venv
BIN := $(VENV)/bin
NEW_ENOUGH := import sys; sys.exit(sys.version_info < (3, 11))
PYTHON ?= $(shell for each in python3 python3.13 python3.12 python3.11 python; do \
	$$each -c '$(NEW_ENOUGH)' 2>/dev/null && echo $$each && break; done)
INSTALL := $(BIN)/python -m pip install --disable-pip-version-check --quiet --constraint constraints.txt

.PHONY: run test quick lint lint-python lint-page constraints wheels

run: $(VENV)/.app
	$(BIN)/tourscape serve $(ARGS)

test: $(VENV)/.dev
	$(BIN)/python -m tests.browser.chromium
	$(BIN)/python -m tests.browser.firefox
	$(BIN)/python -m tests.browser.nginx
	$(BIN)/python -m pytest --numprocesses auto --dist worksteal $(ARGS)

quick: $(VENV)/.dev
	$(BIN)/python -m pytest --numprocesses auto --dist worksteal -m "not slow" $(ARGS)

lint: lint-python lint-page

lint-python: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

lint-page: node_modules/.package-lock.json
	npm run check

# One set of versions for every system and every Python from 3.11 on, but for pyproject.toml's markers.
constraints: $(VENV)/.created
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 \
		--fork-strategy fewest --upgrade --no-header --no-annotate --quiet --output-file constraints.txt
	$(BIN)/python -m tests.platforms

wheels: $(VENV)/.created
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/python -m tests.platforms

$(VENV)/.created:
	@$(or $(PYTHON),false) -c '$(NEW_ENOUGH)' || { \
		echo "Tourscape needs Python 3.11 or newer. Install it, or name it: make PYTHON=/path/to/python" >&2; \
		exit 1; }
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || { \
		echo "This Python cannot make a virtual environment. On Debian or Ubuntu: sudo apt install python3-venv" >&2; \
		exit 1; }
	$(PYTHON) -m venv $(VENV)
	@touch $@

$(VENV)/.app: $(VENV)/.created pyproject.toml constraints.txt
	@echo "Installing Tourscape into $(VENV). The first time takes about a minute."
	$(INSTALL) --editable .
	@touch $@

$(VENV)/.dev: $(VENV)/.created pyproject.toml constraints.txt
	@echo "Installing Tourscape and its development tools into $(VENV)."
	$(INSTALL) --editable '.[dev]'
	@touch $@ $(VENV)/.app

node_modules/.package-lock.json: package-lock.json
	npm ci
