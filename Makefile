PYTHON ?= python3
BIN = .venv/bin
PLAYER = scrollrender/export/disk/player.bin

.PHONY: demo test test-kernels test-amiga test-windows player lint bench pictures

demo: .venv/.product
	mkdir -p demo
	$(BIN)/scrollrender render samples/trailer.scroll -o demo/trailer.mp4
	$(BIN)/scrollrender render samples/dusk/dusk.tmx --preset gif -e showcase -o demo/dusk.gif

# Many tests start the command, which is slow without bytecode.
test: .venv/.with-test
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -n auto --dist worksteal

# Tests the kernels from an empty cache, with bounds checks, and as plain Python.
test-kernels: .venv/.with-test
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -n auto --dist worksteal -m recompiles

# Boots disks in FS-UAE. It needs fs-uae, Xvfb and xdotool.
test-amiga: .venv/.with-test
	$(BIN)/pytest -m emulator tests/emulator

# Assembles the disk's scroller. It needs binutils-m68k-linux-gnu.
player:
	m68k-linux-gnu-as -m68000 --register-prefix-optional -o $(PLAYER).o scrollrender/export/disk/player.s
	m68k-linux-gnu-objcopy -O binary $(PLAYER).o $(PLAYER)
	rm $(PLAYER).o

# Runs the command-line tests under Wine.
test-windows: .venv/.product
	PYTHON=$(BIN)/python .ci/windows

lint: .venv/.with-lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

# For example: make bench LEVEL=long.tmx ONLY='long_mp4 long_gif'
bench: .venv/.with-bench
	$(BIN)/python benchmarks/run.py $(if $(LEVEL),--level '$(LEVEL)') $(ONLY)

# Makes the pictures in the README and the docs. It needs Chromium, Tiled, Xvfb and xdotool.
pictures: .venv/.with-test
	sh docs/pictures/make.sh $(BIN)/scrollrender

.venv/.product: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/.with-%: .venv/.product
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[$*]'
	touch $@
