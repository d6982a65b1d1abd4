PYTHON ?= python3
BIN := .venv/bin

PYTHONS := 3.11 3.12 3.13 3.14
PLATFORMS := x86_64-manylinux_2_28 aarch64-manylinux_2_28 aarch64-apple-darwin
TORCH := torch==2.13.0
# Left out of the lock: pip adds them only if the build of torch that it picks needs them.
GPU_LIBRARIES := cuda-bindings cuda-toolkit nvidia-cublas nvidia-cudnn-cu13 nvidia-cusparselt-cu13 nvidia-nccl-cu13 \
	nvidia-nvshmem-cu13 triton
RESOLVE := $(BIN)/uv pip compile pyproject.toml --all-extras --excludes build/gpu-libraries.txt --quiet

.PHONY: install demo test lint lock check-lock

install: .venv/installed

.venv/installed: requirements.lock pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "staymatch needs Python 3.11 or newer: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --requirement requirements.lock
	$(BIN)/python -m pip install --no-deps --editable .
	touch $@

demo: install
	$(BIN)/staymatch demo $(ARGS)

test: install
	$(BIN)/pytest $(ARGS)

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

# uv only resolves; pip installs. Pins stay unless pyproject.toml rules them out, or ARGS=--upgrade is given.
lock: install build/gpu-libraries.txt
	echo $(TORCH) | $(RESOLVE) --constraints - --universal --python-version $(firstword $(PYTHONS)) \
		--no-header --no-annotate --output-file requirements.lock $(ARGS)

check-lock: install build/gpu-libraries.txt
	@for python in $(PYTHONS); do for platform in $(PLATFORMS); do \
		echo "Resolving for Python $$python on $$platform"; \
		MACOSX_DEPLOYMENT_TARGET=14.0 $(RESOLVE) requirements.lock --only-binary :all: \
			--python-version $$python --python-platform $$platform >/dev/null || exit 1; \
	done; done

build/gpu-libraries.txt: Makefile
	@mkdir -p build
	@printf '%s\n' $(GPU_LIBRARIES) > $@
