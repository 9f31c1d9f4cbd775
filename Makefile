# Every target sets up what it needs in .venv. PYTHON chooses the interpreter (3.11 or newer).
PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
INSTALL := $(BIN)/python -m pip install --disable-pip-version-check -c constraints.txt -e

.PHONY: run site test lint catalogs bench

run: .venv/installed
	$(BIN)/python -m cardlib serve $(ARGS)

site: .venv/installed-site
	$(BIN)/python -m cardlib site $(or $(ARGS),ti-vitti-site)

# pytest turns our own EncodingWarnings into errors; those of other packages are only noise.
test: export PYTHONWARNDEFAULTENCODING := 1
test: export PYTHONWARNINGS := ignore::EncodingWarning
# loadfile keeps a notebook's cells on one worker, in order.
test: .venv/installed-dev .venv/installed-site
	$(BIN)/python -m pytest -n 2 --dist loadfile $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

catalogs: .venv/installed-dev
	$(BIN)/python tools/catalogs.py $(ARGS)

bench: .venv/installed-dev .venv/installed-bench .venv/installed-site
	$(BIN)/python -m benchmarks $(ARGS)

.venv/created:
	@$(PYTHON) -c "import sys; sys.version_info >= (3, 11) or \
	sys.exit('Ti vitti! needs Python 3.11 or newer. Try: make PYTHON=python3.13')"
	$(PYTHON) -m venv .venv
	@touch $@

.venv/installed: pyproject.toml constraints.txt | .venv/created
	$(INSTALL) .
	@touch $@

.venv/installed-%: pyproject.toml constraints.txt | .venv/created
	$(INSTALL) ".[$*]"
	@touch $@ .venv/installed
