#include "commands/report/shard.h"

#include <inttypes.h>
#include <stdlib.h>

json_t *hash_data(Word hash) { return json_sprintf("%016" PRIx64, hash); }

static int absorb(const char *bytes, size_t count, void *state) {
  Word *hash = state;
  for (size_t i = 0; i < count; i++) *hash = word_mix(*hash + (unsigned char)bytes[i]);
  return 0;
}

/* Of the values, so that a change of layout or line ends does no harm. NULL when out of memory. */
static json_t *checksum(const json_t *data) {
  Word hash = 0;
  bool failed = json_dump_callback(data, absorb, &hash, JSON_COMPACT | JSON_SORT_KEYS);
  return failed ? NULL : hash_data(hash);
}

void shard_stamp(Report *report, ShardStamp stamp) {
  json_t *data = json_pack("{si ss ss ss so sI sI sb}", "version", SHARD_VERSION, "dimsat",
                           DIMSAT_VERSION, "command", stamp.command, "question", stamp.question,
                           "split", hash_data(stamp.split), "index", (json_int_t)stamp.index + 1,
                           "count", (json_int_t)stamp.count, "finished", stamp.finished);
  data = report_put(report, report_data(report), "shard", data);
  report_put(report, data, "checksum", checksum(report_data(report)));
}

static Status check_sum(Run *run, json_t *data, json_t *stamp) {
  json_t *stated = json_incref(json_object_get(stamp, "checksum"));
  json_object_del(stamp, "checksum");
  json_t *actual = checksum(data);
  Status status = actual ? DIMSAT_OK : run_no_memory(run);
  if (actual && !json_equal(stated, actual))
    status = run_fail(run, DIMSAT_INVALID, "damaged: it has changed since it was written");
  json_decref(stated);
  json_decref(actual);
  return status;
}

Status shard_read_stamp(Run *run, json_t *data, ShardStamp *out) {
  json_t *stamp = json_object_get(data, "shard");
  json_int_t version, index, count;
  if (json_unpack(stamp, "{sI}", "version", &version))
    return run_fail(run, DIMSAT_INVALID, "not the result of a run with --shard");
  if (version != SHARD_VERSION)
    return run_fail(run, DIMSAT_INVALID, "has shard format %lld, and this dimsat reads format %d",
                    version, SHARD_VERSION);
  TRY(check_sum(run, data, stamp));
  const char *split;
  int finished;
  if (json_unpack(stamp, "{ss ss ss sI sI sb}", "command", &out->command, "question",
                  &out->question, "split", &split, "index", &index, "count", &count, "finished",
                  &finished) ||
      index < 1 || index > count)
    return run_fail(run, DIMSAT_INVALID, "damaged: its stamp is incomplete");
  out->split = strtoull(split, NULL, 16);
  out->index = (size_t)index - 1;
  out->count = (size_t)count;
  out->finished = finished;
  return DIMSAT_OK;
}
