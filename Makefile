# Targets: all (the default), test, install, uninstall, dist, lint, format, fuzz, bench, clean.
# docs/install.md describes them and the settings below.
BUILD ?= build
CFLAGS ?= -O2 -g
PREFIX ?= /usr/local
CADICAL_PREFIX ?=
OBJCOPY ?= objcopy
FUZZ_SECONDS ?= 30

VERSION := $(shell sed -n 's/.*DIMSAT_VERSION "\(.*\)"/\1/p' include/dimsat.h)
PACKAGES := yaml-0.1 jansson gmp mpfr nauty
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
  -Wmissing-prototypes -Wformat=2 -Wvla -Wundef
PROJECT_FLAGS := -std=c11 -D_XOPEN_SOURCE=700 -pthread -Iinclude -Isrc -I. \
  $(patsubst -I%,-isystem %,$(shell pkg-config --silence-errors --cflags $(PACKAGES)))
OTHER_LIBS := -lcsv -lcadical -lstdc++ -lm -pthread
ifneq ($(CADICAL_PREFIX),)
  CADICAL := $(abspath $(CADICAL_PREFIX))
  PROJECT_FLAGS += -isystem $(CADICAL)/include
  OTHER_LIBS := -L$(CADICAL)/lib -Wl,-rpath,$(CADICAL)/lib $(OTHER_LIBS)
endif
LIBS := $(shell pkg-config --silence-errors --libs $(PACKAGES)) $(OTHER_LIBS)

# Loading shared libraries takes longer than solving a small class, so link statically where every
# archive is there. Sanitizers cannot, and a static link would pass over a shared CaDiCaL.
archive_missing = $(filter-out /%,$(shell $(CC) -print-file-name=lib$(1).a))
MISSING_ARCHIVES = $(foreach name,c $(patsubst -l%,%,$(filter -l%,$(LIBS))),$(call archive_missing,$(name)))
STATIC ?= $(if $(strip $(CADICAL_PREFIX) $(filter -fsanitize%,$(CFLAGS)) $(MISSING_ARCHIVES)),no,yes)
LINK_STATIC = $(if $(filter yes,$(STATIC)),-static)

SOURCES := $(shell find src encodings -name '*.c')
HEADERS := $(shell find include src encodings tests -name '*.h')
objects = $(patsubst %.c,$(BUILD)/%.o,$(sort $(wildcard $(1))))
CLI := $(call objects,src/cli/*.c)
CHECKER := $(call objects,src/check/*.c)
LIBRARY := $(filter-out $(CLI) $(CHECKER),$(call objects,$(SOURCES)))
SUPPORT := $(call objects,tests/support/*.c)
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(sort $(wildcard tests/unit/*.c)))
FUZZERS := $(patsubst %.c,$(BUILD)/%,$(sort $(wildcard tests/fuzz/*.c)))
PROGRAMS := $(BUILD)/dimsat $(BUILD)/dimsat-check
TESTS ?= $(UNIT_TESTS) $(sort $(wildcard tests/cli/test_*.py))

CONTENTS := $(wildcard .ci .clang-format .clang-tidy .flake8 .gitignore Makefile *.md LICENSE \
  bench docs encodings examples include instances scripts src tests)
C_FILES = $(shell find $(CONTENTS) -name '*.[ch]' | sort)
scripts_for = $(shell grep -rlE '^#!/.*$(1)$$' .ci bench scripts tests | sort)
PYTHON_TOOLS = $(sort $(filter-out tests/%,$(call scripts_for,python3)) $(shell find scripts -name '*.py'))

.PHONY: all test install uninstall dist lint format fuzz run-fuzzers bench clean
.SECONDARY:
.DELETE_ON_ERROR:
all: $(PROGRAMS)

# ---- Building

$(BUILD)/packages-found:
	@CC="$(CC)" FLAGS="$(PROJECT_FLAGS) $(CPPFLAGS)" scripts/packages require build
	@mkdir -p $(@D) && touch $@

$(BUILD)/%.o: %.c | $(BUILD)/packages-found
	@mkdir -p $(@D)
	$(CC) $(PROJECT_FLAGS) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/internal.a: $(LIBRARY)
$(BUILD)/support.a: $(SUPPORT)
$(BUILD)/checker.a: $(filter-out %/main.o,$(CHECKER))
$(BUILD)/libdimsat.a: $(BUILD)/libdimsat.o
$(BUILD)/%.a:
	@rm -f $@
	$(AR) rcs $@ $^

# One object, in which only the public names are left global.
$(BUILD)/libdimsat.o: $(LIBRARY)
	$(CC) -r -nostdlib $^ -o $@
	$(OBJCOPY) --wildcard --keep-global-symbol='dimsat_*' $@

$(BUILD)/dimsat: $(CLI) $(LIBRARY)
	$(CC) $(CFLAGS) $(LDFLAGS) $(LINK_STATIC) $^ $(LIBS) -o $@

$(BUILD)/dimsat-check: $(CHECKER)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ -o $@

$(BUILD)/dimsat.1: $(BUILD)/dimsat
	$< --man > $@

clean:
	rm -rf $(BUILD)

# ---- Installing

ROOT = $(DESTDIR)$(abspath $(PREFIX))
BASH_COMPLETION := share/bash-completion/completions/dimsat


install: $(PROGRAMS) $(BUILD)/libdimsat.a $(BUILD)/dimsat.1
	install -d $(foreach folder,bin include lib/pkgconfig share/man/man1 share/doc/dimsat \
	  share/dimsat/instances $(dir $(BASH_COMPLETION)),"$(ROOT)/$(folder)")
	install -m 755 $(PROGRAMS) "$(ROOT)/bin"
	install -m 644 include/dimsat.h "$(ROOT)/include"
	install -m 644 $(BUILD)/libdimsat.a "$(ROOT)/lib"
	install -m 644 $(BUILD)/dimsat.1 "$(ROOT)/share/man/man1"
	install -m 644 docs/*.* "$(ROOT)/share/doc/dimsat"
	install -m 644 instances/*.* "$(ROOT)/share/dimsat/instances"
	install -m 755 scripts/shards-parallel scripts/shards-slurm "$(ROOT)/share/dimsat"
	install -m 644 scripts/shards.sh "$(ROOT)/share/dimsat"
	install -m 644 scripts/completion.bash "$(ROOT)/$(BASH_COMPLETION)"
	sed -e 's|@PREFIX@|$(abspath $(PREFIX))|' -e 's|@VERSION@|$(VERSION)|' \
	  -e 's|@PACKAGES@|$(PACKAGES)|' -e 's|@LIBS@|$(OTHER_LIBS)|' scripts/dimsat.pc.in \
	  > "$(ROOT)/lib/pkgconfig/dimsat.pc"
	chmod 644 "$(ROOT)/lib/pkgconfig/dimsat.pc"

uninstall:
	cd "$(ROOT)" && rm -rf $(addprefix bin/,$(notdir $(PROGRAMS))) include/dimsat.h lib/libdimsat.a \
	  lib/pkgconfig/dimsat.pc share/man/man1/dimsat.1 share/doc/dimsat share/dimsat $(BASH_COMPLETION)

dist:
	@mkdir -p $(BUILD)
	tar -czf $(BUILD)/dimsat-$(VERSION).tar.gz --sort=name --owner=0 --group=0 \
	  --exclude=__pycache__ --transform='s,^,dimsat-$(VERSION)/,S' $(CONTENTS)

# ---- Checking

$(BUILD)/tests/unit/%: $(BUILD)/tests/unit/%.o $(BUILD)/support.a $(BUILD)/internal.a $(BUILD)/checker.a $(BUILD)/checker.a
	$(CC) $(CFLAGS) $(LDFLAGS) $^ -lcmocka $(LIBS) -o $@

$(SUPPORT) $(UNIT_TESTS:=.o): | $(BUILD)/test-packages-found
$(BUILD)/test-packages-found:
	@CC="$(CC)" FLAGS="$(CPPFLAGS)" scripts/packages require test
	@mkdir -p $(@D) && touch $@

test: $(if $(filter %.py,$(TESTS)),$(PROGRAMS)) $(filter $(UNIT_TESTS),$(TESTS))
	BUILD=$(BUILD) tests/run $(TESTS)

# A file is linted again only when it or a header has changed.
$(BUILD)/%.tidy: %.c .clang-tidy $(HEADERS)
	@echo clang-tidy $<
	@mkdir -p $(@D)
	@clang-tidy --quiet $< -- $(PROJECT_FLAGS) $(WARNINGS) > $@ 2>&1 || { cat $@; false; }

lint: $(patsubst %.c,$(BUILD)/%.tidy,$(SOURCES) $(wildcard bench/*.c examples/*.c tests/*/*.c))
	@echo clang-format
	@clang-format --dry-run -Werror $(C_FILES)
	shellcheck -x $(call scripts_for,sh) $(wildcard scripts/*.sh scripts/*.bash)
	flake8 $(sort $(call scripts_for,python3) $(shell find scripts tests -name '*.py'))
	$(if $(PYTHON_TOOLS),mypy --strict --scripts-are-modules --cache-dir $(BUILD)/mypy $(PYTHON_TOOLS))

format:
	clang-format -i $(C_FILES)

$(BUILD)/tests/fuzz/%: $(BUILD)/tests/fuzz/%.o $(BUILD)/support.a $(BUILD)/internal.a $(BUILD)/checker.a
	$(CC) $(CFLAGS) $(LDFLAGS) -fsanitize=fuzzer $^ -lcmocka $(LIBS) -o $@

fuzz:
	$(MAKE) BUILD=$(BUILD)/fuzz CC=clang run-fuzzers \
	  CFLAGS="-O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all"

# tests/fuzz/NAME/ holds the seeds of tests/fuzz/NAME.c, and NAME.dict its tokens.
run-fuzzers: $(FUZZERS)
	@set -ex; for name in $(notdir $(FUZZERS)); do \
	  mkdir -p $(BUILD)/corpus/$$name; \
	  $(BUILD)/tests/fuzz/$$name -max_total_time=$(FUZZ_SECONDS) -timeout=10 \
	    -artifact_prefix=$(BUILD)/$$name- $$(ls tests/fuzz/$$name.dict 2>/dev/null | sed 's/^/-dict=/') \
	    $(BUILD)/corpus/$$name $$(ls -d tests/fuzz/$$name/ 2>/dev/null); \
	done

$(BUILD)/bench/direct: $(BUILD)/bench/direct.o
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(OTHER_LIBS) -o $@

bench: $(PROGRAMS) $(BUILD)/bench/direct
	BUILD=$(BUILD) bench/run $(BENCH)

-include $(wildcard $(BUILD)/*/*.d $(BUILD)/*/*/*.d $(BUILD)/*/*/*/*.d)
