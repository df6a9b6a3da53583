PYTHON ?= python3
BIN = .venv/bin
LOWEST = .venv/lowest
# Browser tests mostly wait, so two run at a time.
PYTEST_OPTIONS = --numprocesses 2 --dist worksteal

.PHONY: scripts run test test-all test-lowest lint benchmark pictures

run: .venv/installed scripts
	$(BIN)/gdviz

test: .venv/installed-dev scripts
	$(BIN)/pytest $(PYTEST_OPTIONS)

# Also the slow tests, and those that need the programs that .ci/run installs.
test-all: .venv/installed-outside
	$(MAKE) test PYTEST_OPTIONS='-m ""'

# The tests that lean on libraries most, at the lowest versions that requirements.txt allows.
test-lowest:
	$(PYTHON) -m venv $(LOWEST)
	sed 's/>=/==/' requirements.txt > $(LOWEST)/requirements.txt
	$(LOWEST)/bin/pip install --quiet -r $(LOWEST)/requirements.txt \
		hypothesis odfpy openpyxl pillow playwright pytest xlwt
	$(LOWEST)/bin/pytest docs/python.md tests/core tests/data tests/server tests/test_compare.py \
		tests/test_figures.py tests/test_lessons.py tests/browser/test_dash.py

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	npm ci --silent
	npm run --silent lint
	npm run --silent build .venv/built
	diff -rq .venv/built assets/built || { echo 'Run `make scripts`, and commit the result.'; false; }

# The bundles are committed, so only those who edit the JavaScript need `npm ci` and this step.
scripts:
	@[ ! -d node_modules/esbuild ] || npm run --silent build

benchmark: .venv/installed-dev scripts
	$(BIN)/python -m tests.benchmarks

pictures: .venv/installed-dev scripts
	$(BIN)/python -m docs.pictures

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: requirements.txt pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/installed-dev: requirements.txt pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable '.[dev]'
	[ -n "$$CHROMIUM" ] || command -v chromium || command -v chromium-browser \
		|| command -v google-chrome || $(BIN)/playwright install --with-deps chromium
	touch $@

.venv/installed-outside: .venv/installed-dev
	$(BIN)/pip install --quiet --editable '.[outside]'
	touch $@
