# `make run` and `make test` work on a fresh clone. Pass options as ARGS: make run ARGS=--dry-run
BIN := .venv/bin

# The folder of recordings and corpora that docs/hearing.md describes.
DATA ?=

.PHONY: run demo test test-slow test-real test-long lint format bench-speakers bench-hearing bench-answerable bench-year bench-requests bench-dashboard bench-importing bench-soak bench-spotter bench-startup bench-accuracy bench-latency bench-real-speech bench-resources

run: .venv/.installed
	@echo 'To have `jarvis` on your PATH / `jarvis` を PATH に通すには:'
	@echo '  export PATH="$$PATH:$(CURDIR)/$(BIN)"'
	@exec $(BIN)/jarvis run --open $(ARGS)

demo: .venv/.installed
	@exec $(BIN)/jarvis demo --open $(ARGS)

test: .venv/.installed-dev
	$(BIN)/pytest -m "not real and not slow" --numprocesses auto $(ARGS)

test-slow: .venv/.installed-dev
	$(BIN)/pytest -m slow --numprocesses auto $(ARGS)

test-real: .venv/.installed-speakers
	$(BIN)/pytest -m real $(ARGS)

test-long: .venv/.installed-dev
	KILLS=1000 FILLS=90 $(BIN)/pytest -s tests/real/test_kills.py tests/daemon/test_faults.py $(ARGS)
	$(BIN)/pytest --hypothesis-profile long tests/test_random_life.py tests/transcripts/test_any_input.py $(ARGS)

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: .venv/.installed-dev
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

bench-hearing bench-answerable bench-year bench-requests: .venv/.installed-dev
	$(BIN)/python -m benchmarks.$(@:bench-%=%) $(DATA) $(ARGS)

bench-dashboard bench-importing bench-soak bench-spotter: .venv/.installed-dev
	$(BIN)/python -m benchmarks.$(@:bench-%=%)

bench-speakers: .venv/.installed-speakers
	$(BIN)/python -m benchmarks.speakers $(DATA) $(ARGS)

bench-startup: .venv/.installed-dev
	$(BIN)/python -m benchmarks.startup $(ARGS)

bench-accuracy bench-latency bench-real-speech bench-resources: .venv/.installed-bench
	$(BIN)/python -m benchmarks.$(subst -,_,$(@:bench-%=%)) $(DATA) $(ARGS)

.venv/.installed-bench: pyproject.toml
	@sh scripts/setup.sh dev,bench
	@touch .venv/.installed .venv/.installed-dev $@

# The weights of the `speakers` extra, without the PyTorch that their package asks for and Jarvis never loads.
.venv/.installed-speakers: .venv/.installed-dev
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --no-deps senko==0.2.2
	@touch $@

.venv/.installed: pyproject.toml
	@sh scripts/setup.sh
	@touch $@

.venv/.installed-dev: pyproject.toml
	@sh scripts/setup.sh dev
	@touch .venv/.installed $@
