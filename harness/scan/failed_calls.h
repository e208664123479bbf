// Reports that name no error, such as "cuInit failed" and "CUDA error at main.cu:12".
#ifndef CUDAERR_SCAN_FAILED_CALLS_H
#define CUDAERR_SCAN_FAILED_CALLS_H

#include "scan/words.h"

// The name that the word of failure at `failure` may be about, or NULL. It reads raw text, so that
// the filter and the rule can both use it.
const char *name_that_failed(const char *failure);

// What a word of failure reports by that name alone: a library's "any", CUDA's, or NULL.
const struct entry *entry_of_failed_call(const struct word *failure);

// The message that stands for a CUDA code that was not printed.
bool is_unnamed_code(const struct entry *entry);

#endif
