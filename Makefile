# Needs only Python 3.11+ and make. Pass options on with ARGS, as in `make run ARGS=--lan`.

VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
RUNTIME := $(VENV)/.runtime-installed
DEV := $(VENV)/.dev-installed
DEMO_DATA ?= .data/demo
PYTHON ?= $(shell for python in python3 python3.15 python3.14 python3.13 python3.12 python3.11; do \
	$$python -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null \
	&& echo $$python && break; done)

.PHONY: help run demo test lint old-browsers format openapi event-schema messages chaos fuzz bench release-fixtures requirements wheels

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-17s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

run: $(RUNTIME) ## Run the server (ARGS=--lan lets phones in)
	@exec $(BIN)/mus serve $(ARGS)

demo: $(RUNTIME) ## Run a server on scratch data, and have bots play a tournament on it
	@unset MUS_DATABASE_URL MUS_REDIS_URL; export MUS_DATA="$(DEMO_DATA)"; \
	$(BIN)/mus serve $(ARGS) & server=$$!; \
	trap 'kill $$server 2>/dev/null; wait' EXIT; trap 'exit 0' INT TERM; \
	while :; do \
		sleep 1; $(BIN)/mus status >/dev/null 2>&1; well=$$?; \
		kill -0 $$server 2>/dev/null || exit 1; \
		[ $$well = 0 ] && break; \
	done; \
	$(BIN)/mus simulate || exit 1; \
	echo "The server is still up for you to look around. Ctrl-C stops it."; \
	wait $$server

test: $(DEV) ## Run the tests, on real Postgres, Redis and workers
	$(BIN)/pytest -n 3 --dist loadfile --no-loadscope-reorder $(ARGS)

lint: $(DEV) ## Check style, types and the direction of imports
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

OLD_BROWSERS := tests/old_browsers

old-browsers: $(OLD_BROWSERS)/node_modules ## Check scripts and styles against the oldest phones (needs node)
	node --test $(OLD_BROWSERS)/check.test.js
	node $(OLD_BROWSERS)/check.js

$(OLD_BROWSERS)/node_modules: $(OLD_BROWSERS)/package-lock.json
	cd $(OLD_BROWSERS) && npm ci --include=dev
	@touch $@

format: $(DEV) ## Mend what `make lint` can mend by itself
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format

openapi: $(RUNTIME) ## Write schemas/openapi.json again
	$(BIN)/python -m mus.api.openapi > $(VENV)/openapi.json
	mv $(VENV)/openapi.json schemas/openapi.json

event-schema: $(RUNTIME) ## Write schemas/events.json again
	$(BIN)/python -m mus.audit.event_schema > $(VENV)/events.json
	mv $(VENV)/events.json schemas/events.json

messages: $(RUNTIME) ## Bring the translation catalogues up to date with the code
	$(BIN)/python -m mus.web.i18n.messages

chaos: $(DEV) ## Play tournaments while servers are killed or frozen, and check that nothing is lost
	$(BIN)/python -m tests.chaos $(ARGS)

fuzz: $(DEV) ## Feed the parsers spoilt files, looking for crashes and slowness
	$(BIN)/python -m tests.fuzz $(ARGS)

bench: $(DEV) ## Measure the service beside its baselines
	$(BIN)/python -m tests.benchmarks $(ARGS)

release-fixtures: $(DEV) ## Keep this version's formats and API, for later ones to be tested against
	$(BIN)/python -m tests.upgrades $(ARGS)

COMPILE := uv pip compile pyproject.toml --quiet --universal --python-version 3.11 \
	--generate-hashes --no-header --no-annotate

requirements: ## Pin what pyproject.toml asks for (needs uv; ARGS=--upgrade moves the pins)
	$(COMPILE) $(ARGS) -o deploy/requirements.txt
	$(COMPILE) $(ARGS) --group dev -c deploy/requirements.txt -o deploy/requirements-dev.txt

PYTHONS := 3.11 3.12 3.13 3.14 3.15
PLATFORMS := x86_64-manylinux_2_28 aarch64-manylinux_2_28 x86_64-apple-darwin aarch64-apple-darwin

wheels: $(DEV) ## Check that the pins install without a compiler, on every supported system
	@status=0; for python in $(PYTHONS); do for platform in $(PLATFORMS); do \
		$(BIN)/uv pip compile deploy/requirements.txt --quiet --system-certs --only-binary :all: \
			--python $(BIN)/python --python-version $$python --python-platform $$platform >/dev/null \
		|| { echo "A wheel is missing for Python $$python on $$platform." >&2; status=1; }; \
	done; done; exit $$status

$(BIN)/pip:
	@[ -n "$(PYTHON)" ] || { echo "Python 3.11 or later is needed, and was not found." >&2; exit 1; }
	$(PYTHON) -m venv $(VENV)

$(RUNTIME): deploy/requirements.txt pyproject.toml | $(BIN)/pip
	@echo "Installing into $(VENV) (this needs the internet, once)."
	@$(INSTALL) --require-hashes -r deploy/requirements.txt
	@$(INSTALL) --no-deps --editable .
	@touch $@

$(DEV): deploy/requirements-dev.txt | $(RUNTIME)
	@echo "Installing the development tools into $(VENV)."
	@$(INSTALL) --require-hashes -r deploy/requirements-dev.txt
	@touch $@
