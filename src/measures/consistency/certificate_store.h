/* The blocked certificates that all threads of a search share, with the targets against which they
 * are found. A certificate is stored as one row of twice the words: the points that it labels 0,
 * and then those that it labels 1.
 *
 * The store only grows, and what is in it never moves. Its count is raised after the new rows are
 * written, so reading takes no lock. */
#ifndef DIMSAT_MEASURES_CONSISTENCY_CERTIFICATE_STORE_H
#define DIMSAT_MEASURES_CONSISTENCY_CERTIFICATE_STORE_H

#include "class/class.h"
#include "search/open_rows.h"

typedef struct CertificateStore CertificateStore;

Status certificate_store_new(Arena *arena, const Class *cls, CertificateStore **out);
const ColumnMajor *certificate_store_targets(const CertificateStore *store);

Status certificate_store_add(CertificateStore *store, const Rows *certificates);
size_t certificate_store_count(const CertificateStore *store);
/* Where the certificates from `first` on lie: at least one of them, and at most `most`. The caller
 * must have seen a count of `first + most` or more. */
const ColumnMajor *certificate_store_read(const CertificateStore *store, size_t first, size_t most,
                                          RowSpan *span);

#endif
