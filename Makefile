BUILD ?= build
CFLAGS ?= -O2 -g

PACKAGES := yaml-0.1 jansson gmp mpfr nauty
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
  -Wmissing-prototypes -Wformat=2 -Wvla -Wundef
PROJECT_FLAGS := -std=c11 -D_XOPEN_SOURCE=700 -pthread -Iinclude -Isrc -I. \
  $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(PACKAGES)))
LIBS := $(shell pkg-config --libs $(PACKAGES)) -lcsv -lcadical -lstdc++ -lm -pthread

objects = $(patsubst %.c,$(BUILD)/%.o,$(wildcard $(1)))
CLI := $(call objects,src/cli/*.c)
CHECKER := $(call objects,src/check/*.c)
LIBRARY := $(filter-out $(CLI) $(CHECKER),$(call objects,src/*/*.c encodings/*.c))
SUPPORT := $(call objects,tests/support/*.c)
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/*.c))

.PHONY: all test clean
.SECONDARY:
all: $(BUILD)/internal.a $(if $(CLI),$(BUILD)/dimsat) $(if $(CHECKER),$(BUILD)/dimsat-check)

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(PROJECT_FLAGS) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/internal.a: $(LIBRARY)
$(BUILD)/support.a: $(SUPPORT)
$(BUILD)/%.a:
	rm -f $@ && $(AR) rcs $@ $^

$(BUILD)/dimsat: $(CLI) $(BUILD)/internal.a
	$(CC) $(CFLAGS) $(LDFLAGS) -no-pie -Wl,--warn-unresolved-symbols $^ $(LIBS) -o $@

$(BUILD)/dimsat-check: $(CHECKER)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ -o $@

$(BUILD)/tests/unit/%: $(BUILD)/tests/unit/%.o $(BUILD)/support.a $(BUILD)/internal.a
	$(CC) $(CFLAGS) $(LDFLAGS) $^ -lcmocka $(LIBS) -o $@

test: all $(UNIT_TESTS)
	@set -e; for test in $(UNIT_TESTS); do $$test; done

clean:
	rm -rf $(BUILD)

-include $(wildcard $(BUILD)/*/*.d $(BUILD)/*/*/*.d)
