/* The defaults for threads and memory, on made-up Slurm jobs and control groups. */
#include "base/machine.h"
#include "tests/support/files.h"
#include "tests/support/harness.h"

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>

static const size_t MEBIBYTE = 1 << 20;

static void remove_folder(void *path) { remove(path); }

/* Writes a file under `root`, with the folders that lead to it. */
static void put(Arena *arena, const char *root, const char *name, const char *text) {
  for (const char *slash = strchr(name, '/'); slash; slash = strchr(slash + 1, '/')) {
    char *folder = arena_print(arena, "%s/%.*s", root, (int)(slash - name), name);
    if (!mkdir(folder, S_IRWXU)) assert_ok(arena_defer(arena, remove_folder, folder));
  }
  file_write(arena, root, name, text, strlen(text));
}

static void without_control_groups_nothing_is_limited(void **state) {
  const char *root = folder_new(*state);
  assert_int_equal(cgroup_cores(root), SIZE_MAX);
  assert_int_equal(cgroup_memory(root), SIZE_MAX);
  put(*state, root, "proc/self/cgroup", "nonsense\n:\n0::/gone\n");
  assert_int_equal(cgroup_cores(root), SIZE_MAX);
  assert_int_equal(cgroup_memory(root), SIZE_MAX);
}

static void version_2_gives_the_least_limit_above_the_group(void **state) {
  Arena *arena = *state;
  const char *root = folder_new(arena);
  put(arena, root, "proc/self/cgroup", "0::/job/step:1\n");
  put(arena, root, "sys/fs/cgroup/job/step:1/memory.max", "max\n");
  put(arena, root, "sys/fs/cgroup/job/step:1/cpu.max", "max 100000\n");
  put(arena, root, "sys/fs/cgroup/other/memory.max", "1\n");
  assert_int_equal(cgroup_memory(root), SIZE_MAX);
  assert_int_equal(cgroup_cores(root), SIZE_MAX);

  put(arena, root, "sys/fs/cgroup/memory.max", "8192\n");
  put(arena, root, "sys/fs/cgroup/job/memory.max", "4096\n");
  put(arena, root, "sys/fs/cgroup/job/cpu.max", "250000 100000\n");
  assert_int_equal(cgroup_memory(root), 4096);
  assert_int_equal(cgroup_cores(root), 3);

  put(arena, root, "sys/fs/cgroup/job/step:1/cpu.max", "1000 100000\n");
  assert_int_equal(cgroup_cores(root), 1);
  put(arena, root, "proc/self/cgroup", "0::/\n");
  assert_int_equal(cgroup_memory(root), 8192);
}

static void version_1_has_a_group_for_each_controller(void **state) {
  Arena *arena = *state;
  const char *root = folder_new(arena);
  put(arena, root, "proc/self/cgroup",
      "7:cpuset:/other\n5:memory:/slurm/job\n3:cpuacct,cpu:/batch\n1:name=systemd:/\n0::/\n");
  put(arena, root, "sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n");
  put(arena, root, "sys/fs/cgroup/memory/slurm/job/memory.limit_in_bytes", "4096\n");
  assert_int_equal(cgroup_memory(root), 4096);

  put(arena, root, "sys/fs/cgroup/cpu/other/cpu.cfs_quota_us", "1\n");
  put(arena, root, "sys/fs/cgroup/cpu/other/cpu.cfs_period_us", "1\n");
  put(arena, root, "sys/fs/cgroup/cpu/batch/cpu.cfs_quota_us", "-1\n");
  put(arena, root, "sys/fs/cgroup/cpu/batch/cpu.cfs_period_us", "100000\n");
  assert_int_equal(cgroup_cores(root), SIZE_MAX);
  put(arena, root, "sys/fs/cgroup/cpu/batch/cpu.cfs_quota_us", "400000\n");
  assert_int_equal(cgroup_cores(root), 4);
}

static void a_container_sees_its_group_as_the_top(void **state) {
  Arena *arena = *state;
  const char *root = folder_new(arena);
  put(arena, root, "proc/self/cgroup", "5:memory:/docker/0123\n");
  put(arena, root, "sys/fs/cgroup/memory/memory.limit_in_bytes", "4096\n");
  assert_int_equal(cgroup_memory(root), 4096);
}

static void leave_slurm(void) {
  unsetenv("SLURM_CPUS_PER_TASK");
  unsetenv("SLURM_CPUS_ON_NODE");
  unsetenv("SLURM_MEM_PER_NODE");
  unsetenv("SLURM_MEM_PER_CPU");
}

static void a_slurm_job_takes_what_it_was_granted(void **state) {
  (void)state;
  leave_slurm();
  assert_int_equal(slurm_cores(), SIZE_MAX);
  assert_int_equal(slurm_memory(), SIZE_MAX);
  setenv("SLURM_CPUS_ON_NODE", "8", true);
  assert_int_equal(slurm_cores(), 8);
  setenv("SLURM_CPUS_PER_TASK", "4", true);
  assert_int_equal(slurm_cores(), 4);
  setenv("SLURM_MEM_PER_CPU", "10", true);
  assert_int_equal(slurm_memory(), 40 * MEBIBYTE);

  leave_slurm();
  setenv("SLURM_CPUS_PER_TASK", "1", true);
  setenv("SLURM_MEM_PER_NODE", "30", true);
  assert_int_equal(machine_cores(), 1);
  assert_int_equal(machine_memory(), 30 * MEBIBYTE);
  leave_slurm();
}

static void a_grant_of_everything_or_of_nonsense_changes_nothing(void **state) {
  (void)state;
  leave_slurm();
  unsigned cores = machine_cores();
  size_t memory = machine_memory();
  const char *grants[] = {"0", "", "-1", "many", "17592186044416", "99999999999999999999999"};
  for (size_t i = 0; i < sizeof grants / sizeof *grants; i++) {
    setenv("SLURM_CPUS_PER_TASK", grants[i], true);
    setenv("SLURM_MEM_PER_NODE", grants[i], true);
    assert_int_equal(machine_cores(), cores);
    assert_int_equal(machine_memory(), memory);
  }
  leave_slurm();
}

static void touched_memory_is_resident(void **state) {
  (void)state;
  size_t before = machine_resident();
  size_t bytes = 32 * MEBIBYTE;
  volatile char *block = malloc(bytes);
  if (!block) abort();
  for (size_t i = 0; i < bytes; i += 1024) block[i] = 1;
  assert_true(machine_resident() >= before + bytes / 2);
  free((void *)block);
}

static void the_address_space_limit_bounds_the_room(void **state) {
  (void)state;
  struct rlimit original;
  assert_int_equal(getrlimit(RLIMIT_AS, &original), 0);
  /* Far above what is mapped, even by a sanitizer. */
  size_t bytes = SIZE_MAX / 4;
  struct rlimit lowered = {.rlim_cur = bytes, .rlim_max = original.rlim_max};
  if (setrlimit(RLIMIT_AS, &lowered)) skip();
  assert_true(machine_address_space_has_room(MEBIBYTE));
  assert_false(machine_address_space_has_room(bytes));
  assert_false(machine_address_space_has_room(SIZE_MAX));
  assert_int_equal(setrlimit(RLIMIT_AS, &original), 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(without_control_groups_nothing_is_limited),
      TEST(version_2_gives_the_least_limit_above_the_group),
      TEST(version_1_has_a_group_for_each_controller),
      TEST(a_container_sees_its_group_as_the_top),
      TEST(a_slurm_job_takes_what_it_was_granted),
      TEST(a_grant_of_everything_or_of_nonsense_changes_nothing),
      TEST(touched_memory_is_resident),
      TEST(the_address_space_limit_bounds_the_room),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
