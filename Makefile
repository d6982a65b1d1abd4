PYTHON ?= python3
BIN := .venv/bin

.PHONY: install demo test lint lock

install: .venv/installed

.venv/installed: requirements.lock pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "staymatch needs Python 3.11 or newer: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --requirement requirements.lock
	$(BIN)/python -m pip install --no-deps --editable .
	touch $@

demo: install
	$(BIN)/staymatch demo $(ARGS)

test: install
	$(BIN)/pytest $(ARGS)

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

# Pins the newest versions that pyproject.toml allows. Which build of torch suits a machine is left to pip.
lock:
	$(PYTHON) -m venv --clear build/lock
	build/lock/bin/python -m pip install '.[cluster,postgres,dev]'
	build/lock/bin/python -m pip freeze --exclude staymatch | sed 's/+cpu$$//' | grep -viE '^(nvidia|cuda|triton)' > requirements.lock
