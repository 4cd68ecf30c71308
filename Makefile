# Needs only Python 3.11+, make and git: each target installs whatever else it lacks.

PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check --no-compile
LOCK := $(BIN)/uv pip compile --quiet --universal --generate-hashes --python-version 3.11 \
	--custom-compile-command 'make lock' $(ARGS)

# Modules are compiled as they are first used, and the tests start Python hundreds of times.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: help run test bench lint format protocol wheel lock clean client node-modules system-packages \
	conda-packages engine python client-tests python-tests compiled-tests

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-8s %s\n", $$1, $$2 }' Makefile

run: client engine ## Serve on the embedded store; ARGS are flags for `rainbow-race serve`
	@exec $(BIN)/rainbow-race serve $(ARGS)

test: client-tests python-tests ## Run every test; ARGS are for pytest

client-tests: node-modules
	$(BIN)/python -m scripts.client test

python-tests: .venv/dev-installed system-packages client engine
	@$(BIN)/python -m scripts.needs
	$(BIN)/pytest --numprocesses 5 --dist worksteal -p tests.order $(ARGS)

# On a new machine, each of pytest's workers would otherwise compile the same modules at once.
compiled-tests: .venv/dev-installed
	@$(BIN)/pytest --collect-only --quiet | tail -n 1

bench: .venv/dev-installed engine ## Measure speed beside other servers; ARGS=--help for the choices
	@exec $(BIN)/python -m bench.speed $(ARGS)

lint: .venv/dev-installed node-modules ## Check style, types and the direction of imports
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(BIN)/python -m scripts.protocol --check
	$(BIN)/python -m scripts.client lint
	$(BIN)/python -m scripts.client types

format: .venv/dev-installed node-modules ## Rewrite the code in the project's style
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format
	$(BIN)/python -m scripts.client format

protocol: .venv/installed ## Write the client's types from the server's structs
	$(BIN)/python -m scripts.protocol

wheel: .venv/dev-installed ## Build dist/*.whl, with the client and the compiled engine inside
	$(BIN)/hatchling build --target wheel

lock: .venv/dev-installed ## Pin requirements/*.txt to pyproject.toml; ARGS=--upgrade for newer
	$(LOCK) pyproject.toml --output-file requirements/run.txt >/dev/null
	$(LOCK) --group build --constraints requirements/run.txt \
		--output-file requirements/build.txt >/dev/null
	$(LOCK) --group dev --constraints requirements/run.txt --constraints requirements/build.txt \
		--output-file requirements/dev.txt >/dev/null

clean: ## Remove what was installed and built here; rooms are kept
	rm -rf .venv .*_cache .hypothesis dist client_js/dist client_js/node_modules \
		engine/rainbow_engine/_compiled

client: node-modules
	@$(BIN)/python -m scripts.client build

engine: .venv/installed
	@$(BIN)/python -m scripts.compile_engine

node-modules: .venv/installed
	@$(BIN)/python -m scripts.client

# Needs no virtual environment, so that `make -j` can run it beside the other installs.
system-packages: | python
	@PYTHONPATH=server $(PYTHON) -m scripts.needs --apt-only

# What apt does not have, so that `make -j` can fetch it while apt is at work.
conda-packages: .venv/installed
	@$(BIN)/python -m scripts.needs --conda-only

.venv/installed: pyproject.toml requirements/run.txt requirements/build.txt | python
	@echo "Installing the Python packages into .venv"
	@test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	@$(PIP) --require-hashes -r requirements/run.txt -r requirements/build.txt
	@$(PIP) --no-deps --no-build-isolation --editable .
	@touch $@

.venv/dev-installed: .venv/installed requirements/dev.txt
	@echo "Installing the test and lint tools into .venv"
	@$(PIP) --require-hashes -r requirements/dev.txt
	@touch $@

python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || { \
		echo "$(PYTHON) is not Python 3.11 or newer: install one, and name it, as in" \
			"'make run PYTHON=python3.12'." >&2; exit 1; }
