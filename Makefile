# Shortcuts over CMake. On Debian and Ubuntu each target first installs the packages that it lacks.
#
#   make            build build/plumb            make install    into PREFIX, under DESTDIR
#   make run        check a sample scene         make package    a .deb and a tarball, in build/
#   make test       run the tests                make bench      run the benchmarks
#   make fuzz       run the fuzzers              make clean      remove what was built

PREFIX ?= /usr/local
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
# More settings for CMake, which remembers them. For quicker rebuilds: -DCMAKE_UNITY_BUILD=OFF
CMAKE_FLAGS ?=

BUILD_PACKAGES := g++ cmake ninja-build libcli11-dev nlohmann-json3-dev libtinyobjloader-dev libglm-dev \
                  libfmt-dev libhwy-dev libtbb-dev libpolyclipping-dev libtinygltf-dev libdraco-dev libmeshoptimizer-dev \
                  libzstd-dev libmd-dev librecast-dev
TEST_PACKAGES := doctest-dev python3 python3-jsonschema python3-numpy

# $(call need,PACKAGES)
define need
@if command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; then \
    missing=; \
    for package in $(1); do \
        dpkg-query -W -f='$${Status}\n' $$package 2>/dev/null | grep -q 'ok installed' || missing="$$missing $$package"; \
    done; \
    [ -n "$$missing" ] || exit 0; \
    sudo=; [ "$$(id -u)" = 0 ] || sudo=sudo; \
    echo "Installing missing packages$${sudo:+ with sudo}:$$missing"; \
    $$sudo apt-get update -qq; \
    $$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $$missing \
        || { echo "Could not install them. As root, run: apt-get install$$missing" >&2; exit 1; }; \
else \
    echo "If CMake misses something, install your system's equivalents of these Debian packages: $(1)"; \
fi
endef

# $(call configure,FOLDER,FLAGS). A new folder compiles the sources as a few large units, which is much quicker.
define configure
@first=; if [ ! -f $(1)/CMakeCache.txt ]; then \
    first=-DCMAKE_UNITY_BUILD=ON; ! command -v ninja >/dev/null || first="$$first -GNinja"; \
fi; \
cmake -S . -B $(1) --log-level=WARNING $$first $(2) $(CMAKE_FLAGS)
endef

.PHONY: all run test bench fuzz install package clean packages
.NOTPARALLEL:

all:
	$(call need,$(BUILD_PACKAGES))
	$(call configure,build,$(if $(wildcard build/CMakeCache.txt),,-DPLUMB_TESTS=OFF))
	@cmake --build build -j $(JOBS) --target plumb_app

run: all
	build/plumb check scenes/home.json

test:
	$(call need,$(BUILD_PACKAGES) $(TEST_PACKAGES))
	$(call configure,build,-DPLUMB_TESTS=ON)
	@cmake --build build -j $(JOBS) --target test_programs
	@ctest --test-dir build -j $(JOBS) --output-on-failure --no-tests=error

bench:
	$(call need,$(BUILD_PACKAGES) libembree-dev libfcl-dev)
	$(call configure,build,-DPLUMB_BENCH=ON $(if $(wildcard build/CMakeCache.txt),,-DPLUMB_TESTS=OFF))
	@cmake --build build -j $(JOBS) --target bench_programs
	@status=0; for program in build/tests/bench/bench_*; do \
	    echo; echo "== $${program##*/}"; $$program || status=1; \
	done; exit $$status

fuzz:
	$(call need,$(BUILD_PACKAGES) clang libclang-rt-dev)
	tests/fuzz/run

install: all
	DESTDIR="$(DESTDIR)" cmake --install build --prefix "$(PREFIX)"

package: all
	$(call need,dpkg-dev file)
	cd build && cpack

clean:
	rm -rf build build-*/

# Installs what building and testing need, and MORE_PACKAGES.
packages:
	$(call need,$(BUILD_PACKAGES) $(TEST_PACKAGES) $(MORE_PACKAGES))
