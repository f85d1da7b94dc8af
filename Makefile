# Everything is installed into a local virtual environment, on first use.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
export PATH := $(abspath $(BIN)):$(PATH)

NATIVE := $(shell find csrc examples tests -name '*.[ch]pp')
SOURCES := CMakeLists.txt $(shell find csrc src -not -path '*__pycache__*')

.PHONY: run test bench lint format install clean

run: install
	$(BIN)/pokereval rank "As Ks Qs Js Ts" "Kc Kd Kh 4s 4d 9c 2h" "Tc Jd Qh Ks Jk" --jokers 1
	$(BIN)/pokereval bench

test: install $(VENV)/test.group
	$(BIN)/pytest -n auto -p no:benchmark

bench: install $(VENV)/bench.group
	$(BIN)/pytest bench --benchmark-quiet -q

lint: install $(VENV)/lint.group $(VENV)/test.group
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/clang-format --dry-run --Werror $(NATIVE)
	$(BIN)/mypy
	$(BIN)/python -m mypy.stubtest pokereval._core pokereval._evaluator pokereval.capi
	$(BIN)/lint-imports

format: $(VENV)/lint.group
	$(BIN)/ruff check --fix-only --quiet
	$(BIN)/ruff format --quiet
	$(BIN)/clang-format -i $(NATIVE)

install: $(VENV)/installed

clean:
	rm -rf build dist

$(VENV)/created:
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet "pip>=25.1"
	@touch $@

.PRECIOUS: $(VENV)/%.group
$(VENV)/%.group: pyproject.toml $(VENV)/created
	$(BIN)/python -m pip install --quiet --group $*
	@touch $@

# A real install, so that the tests see what users get. The kept build folder makes it quick.
$(VENV)/installed: $(VENV)/build.group $(SOURCES)
	$(BIN)/python -m pip install --quiet --no-build-isolation -C 'build-dir=build/{wheel_tag}' .
	@touch $@
