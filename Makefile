PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint goldens man accuracy fit benchmark

# Convert the golden paper.
demo: .venv/base.stamp
	@$(BIN)/pdflayout goldens/paper.pdf

test: .venv/dev.stamp
	$(BIN)/pytest -q -rs -n auto

lint: .venv/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports --no-cache --no-logo

# Rewrite the goldens' expected text. Read the diff before committing it.
goldens: .venv/dev.stamp
	$(BIN)/python goldens/refresh.py

man: .venv/dev.stamp
	$(BIN)/python man/make.py

# Score generated documents, or labelled PDFs: make accuracy LABELS=FOLDER ARGS=--failures
accuracy: .venv/$(if $(LABELS),base,accuracy).stamp
	$(BIN)/python -m training.accuracy $(LABELS) $(ARGS)
ifndef LABELS
	$(BIN)/python tests/accuracy/accuracy.py $(ARGS)
	$(BIN)/python tests/accuracy/formulas.py $(ARGS)
endif

# Write the weights again: make fit LABELS='FOLDER ...'
fit: .venv/dev.stamp .venv/accuracy.stamp
	$(BIN)/python -m training.fit $(LABELS) $(ARGS)

# Time a folder of PDFs: make benchmark PDFS=FOLDER
benchmark: .venv/dev.stamp
	$(BIN)/python tests/benchmarks/benchmark.py "$(or $(PDFS),$(error name a folder: make benchmark PDFS=FOLDER))"

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "pdflayout needs Python 3.11 or newer: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/base.stamp: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/dev.stamp: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[ocr,dask,dev]'
	@touch $@ .venv/base.stamp

.venv/accuracy.stamp: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[accuracy]'
	@touch $@ .venv/base.stamp
