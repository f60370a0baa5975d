/* The shards of one run, read and found to belong together. */
#ifndef DIMSAT_COMMANDS_MERGE_MERGE_H
#define DIMSAT_COMMANDS_MERGE_MERGE_H

#include "commands/report/shard.h"

typedef struct {
  const char *path;
  json_t *data;
  ShardStamp stamp;
} ShardFile;

typedef struct {
  Run *run;
  Report *report;
  ShardFile *files; /* one for each shard that is there, by index */
  size_t count;
  bool all_there, all_finished;
} Merge;

/* Fills in the rest of a merge that has its run and report. */
Status merge_read_files(Merge *merge, const char *const *paths, size_t count);

/* These put the joined result into the report. */
Status merge_measures(const Merge *merge);
Status merge_hunt(const Merge *merge, bool *refuted);

Status refuse_damaged(const Merge *merge, const ShardFile *file);
Status refuse_split(const Merge *merge, const ShardFile *a, const ShardFile *b);

#endif
