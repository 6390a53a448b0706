# Needs only Python 3.11+ and make. Without uv on the PATH, a private copy goes into .tools/.
PYTHON ?= python3
UV := $(or $(shell command -v uv 2>/dev/null),.tools/bin/uv)
RUN := $(UV) run --locked --all-extras
# Where it is set, each process that a test starts would compile the whole project afresh.
unexport PYTHONDONTWRITEBYTECODE
ON_POSTGRES := $(patsubst %,tests/bot/test_%.py,faults postgres_addresses processes sharing slow_games transactions upkeep) tests/cogs tests/games tests/releases

.PHONY: run install test test-postgres bench lock check-lock lint format docs migration freeze wheel

run: install ## Start the bot if there is a token, else the sandbox
	@$(RUN) turnkeeper run --or-sandbox

install: $(UV)
	@$(UV) sync --locked --all-extras --quiet

test: install
	$(RUN) pytest -n auto $(ARGS)

test-postgres: install ## The storage, race and game tests again, on a throwaway PostgreSQL server
	scripts/with-postgres $(RUN) pytest -n auto $(or $(ARGS),$(ON_POSTGRES))

bench: install ## make bench ARGS="dice rush"
	$(RUN) python -m benchmarks $(ARGS)

lock: $(UV) ## After changing the version or the dependencies in pyproject.toml
	$(UV) lock

check-lock: $(UV)
	scripts/check-lock-hosts $(UV)

lint: install
	$(RUN) ruff check
	$(RUN) ruff format --check
	$(RUN) mypy
	$(RUN) lint-imports

format: install
	$(RUN) ruff check --fix-only
	$(RUN) ruff format

docs: install ## Rewrite the games' pages
	$(RUN) python -m bot.render.reference docs/games

migration: install ## make migration NAME="Add a column"
	$(RUN) python -m migrations "$(NAME)"
	$(RUN) ruff format --quiet migrations

freeze: ## make freeze CHECKOUT=../released, where that release is checked out and installed
	cd "$(or $(CHECKOUT),$(error Name the release's checkout with CHECKOUT=))" && git diff --quiet HEAD && \
		.venv/bin/python -B "$(CURDIR)/tests/releases/freeze.py" "$(CURDIR)/tests/releases/sets"

wheel: $(UV)
	$(UV) build --wheel

.tools/bin/uv:
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet uv
