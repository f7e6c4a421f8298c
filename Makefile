# Every target first sets up what it needs in .venv, at the versions of requirements.lock.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --constraint requirements.lock

.PHONY: demo test lint benchmark everything home-assistant lock

demo: .venv/ready
	$(BIN)/purport recognize examples/coffee examples/coffee/order.flac

test: .venv/ready
	$(BIN)/pytest

lint: everything
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-cache
	$(BIN)/mypy

benchmark: everything
	$(BIN)/python benchmarks/commands.py ../shared/data

# With this, `make test` also runs the tests of training and those against the peers.
everything: .venv/peers .venv/train

# With this, it also runs those against a real Home Assistant. uv finds or fetches its Python.
HASS_BASE ?= 3.14
home-assistant: .tools/hass/ready

lock:
	uv pip compile --quiet --universal --python-version 3.11 --extra dev --no-header \
		--no-annotate pyproject.toml --output-file requirements.lock

.venv/ready: pyproject.toml requirements.lock
	$(PYTHON) -m venv .venv
	$(INSTALL) --editable '.[dev]'
	touch $@

.venv/peers: .venv/ready
	$(INSTALL) --editable '.[peers]'
	touch $@

.venv/train: .venv/ready
	$(INSTALL) --editable '.[train]' torch==2.13.0
	touch $@

.tools/hass/ready: benchmarks/hass/requirements.txt | .venv/ready
	$(INSTALL) uv
	$(BIN)/uv venv --quiet --clear --python $(HASS_BASE) .tools/hass
	$(BIN)/uv pip install --quiet --python .tools/hass --requirement $<
	touch $@
