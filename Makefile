# Everything is installed into a local virtual environment, on first use.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
export PATH := $(abspath $(BIN)):$(PATH)

# The checks build the same sources many times. These settings let builds share objects, so long as
# each build folder is two levels below its sources.
ifneq ($(shell command -v ccache),)
export CMAKE_CXX_COMPILER_LAUNCHER := ccache
export CCACHE_BASEDIR := $(CURDIR)
export CCACHE_NOHASHDIR := 1
# Left alone, pip and CMake call one compiler by different names.
export CXX
endif

NATIVE := $(shell find csrc examples tests -name '*.[ch]pp')
SOURCES := CMakeLists.txt $(shell find csrc src -not -path '*__pycache__*')

.PHONY: run quick test bench pictures docs lint format install clean fuzz sanitize sanitize-quick
.PHONY: tidy processors windows wine free-threaded packages native floors sanitizer-builds tools

run: install
	$(BIN)/pokereval rank "As Ks Qs Js Ts" "Kc Kd Kh 4s 4d 9c 2h" "Tc Jd Qh Ks Jk" --jokers 1
	$(BIN)/pokereval bench

quick: install $(VENV)/test.group
	$(BIN)/pytest -n auto --dist worksteal -p no:benchmark -m "not slow" --durations=5

test: install $(VENV)/test.group
	$(BIN)/pytest -n auto --dist worksteal -p no:benchmark

bench: install $(VENV)/bench.group
	$(BIN)/pytest bench --benchmark-quiet -q

pictures: install $(VENV)/test.group
	$(BIN)/python -m tools.pictures

lint: install $(VENV)/lint.group $(VENV)/test.group
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/clang-format --dry-run --Werror $(NATIVE)
	$(BIN)/mypy
	$(BIN)/python -m mypy.stubtest pokereval._core pokereval._evaluator pokereval.capi
	$(BIN)/lint-imports
	$(BIN)/python .ci/check_private_names.py

format: $(VENV)/lint.group
	$(BIN)/ruff check --fix-only --quiet
	$(BIN)/ruff format --quiet
	$(BIN)/clang-format -i $(NATIVE)

docs: install $(VENV)/docs.group
	NO_MKDOCS_2_WARNING=1 $(BIN)/mkdocs build
	$(BIN)/python .ci/check_reference.py build/manual

FUZZ_SECONDS ?= 60
fuzz: install $(VENV)/test.group
	FUZZ_SECONDS=$(FUZZ_SECONDS) $(BIN)/pytest -n auto --dist worksteal -p no:benchmark tests/test_fuzz.py

# $(call core,FOLDER,OPTIONS) builds the core and check_core with CMake alone.
core = cmake -S . -B build/$(1) -G Ninja --log-level=WARNING -DPOKEREVAL_CHECK=ON $(2) && \
	cmake --build build/$(1)
# The plain x86 build goes without this, to share its objects. `make packages` checks its warnings.
STRICT := -DCMAKE_COMPILE_WARNING_AS_ERROR=ON

sanitizer-builds: $(VENV)/build.group
	$(BIN)/python -m pip install --quiet --no-build-isolation --no-deps --upgrade \
		--target build/asan/site -C build-dir=build/asan/cmake -C install.strip=false \
		-C cmake.define.POKEREVAL_SANITIZE=address,undefined .
	$(call core,tsan,-DPOKEREVAL_SANITIZE=thread)

# Python must load the sanitizer first, and it leaks at exit by design. The tests left out link
# programs of their own to the library, measure memory, or cover pure-Python layers.
UNSANITIZED := test_examples.py test_memory.py test_docs.py arena cli history release games/batch \
	games/engine/test_conformance.py games/engine/test_against_pokerkit.py
sanitize-quick: CHOSEN := -m "not slow or sanitized"
sanitize sanitize-quick: install $(VENV)/test.group sanitizer-builds
	LD_PRELOAD="$$(c++ -print-file-name=libasan.so) $$(c++ -print-file-name=libstdc++.so)" \
		ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1 PYTHONPATH=$(abspath build/asan/site) \
		$(BIN)/pytest -n auto --dist worksteal -p no:benchmark $(CHOSEN) $(addprefix --ignore=tests/,$(UNSANITIZED))
	setarch -R build/tsan/check_core

# With libc++, as on macOS. Version 16 is about as old as that of the oldest macOS in pyproject.toml.
CLANG ?= clang++-16
tidy: $(VENV)/build.group $(VENV)/tidy.group
	$(call core,libcxx,$(STRICT) -DCMAKE_CXX_COMPILER=$(CLANG) -DCMAKE_CXX_FLAGS=-stdlib=libc++ \
		-DCMAKE_EXPORT_COMPILE_COMMANDS=ON)
	build/libcxx/check_core
	find csrc/lib csrc/tablegen -name '*.cpp' | xargs -P 2 -n 4 $(BIN)/clang-tidy --quiet -p build/libcxx

ARM := qemu-aarch64;-L;/usr/aarch64-linux-gnu
processors: $(VENV)/build.group
	$(call core,x86)
	qemu-x86_64 -cpu qemu64 build/x86/check_core portable
	$(call core,arm,$(STRICT) -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
		-DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++ '-DCMAKE_CROSSCOMPILING_EMULATOR=$(ARM)')
	$(subst ;, ,$(ARM)) build/arm/check_core neon

MINGW := x86_64-w64-mingw32-g++-posix
windows: $(VENV)/build.group
	$(call core,x86) --target tablegen
	$(call core,mingw,$(STRICT) -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_CXX_COMPILER=$(MINGW) \
		-DPOKEREVAL_TABLEGEN=$(abspath build/x86/tablegen))

mingw_folder = $(dir $(shell $(MINGW) -print-file-name=$(1)))
wine: windows
	WINEPREFIX=$(abspath build/wine) WINEDEBUG=-all \
		WINEPATH="$(call mingw_folder,libstdc++-6.dll);$(call mingw_folder,libwinpthread-1.dll)" \
		wine build/mingw/check_core.exe

free-threaded:
	.ci/check-free-threaded

packages: $(VENV)/package.group
	.ci/check-packages

# The commands of docs/native.md, then the C++ example against what they installed.
PREFIX := $(abspath build/prefix)
native: $(VENV)/build.group
	rm -rf $(PREFIX) build/example
	cmake -S . -B build/core && cmake --build build/core && cmake --install build/core --prefix $(PREFIX)
	cmake -S examples/cpp -B build/example -DCMAKE_BUILD_TYPE=Release -DCMAKE_PREFIX_PATH=$(PREFIX)
	cmake --build build/example
	build/example/count_hands | grep -w 3473184

floors: $(VENV)/floors.group
	.ci/check-floors

install: $(VENV)/installed

# For the checks that .ci/run starts side by side, since two pips must not share an environment.
tools: $(VENV)/package.group $(VENV)/tidy.group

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
