// Strings. New ones come from the pool.
#ifndef CUDAERR_BASE_TEXT_H
#define CUDAERR_BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>

#include "base/memory.h"

typedef LIST(const char *) string_list;

__attribute__((format(printf, 1, 2), returns_nonnull)) char *format(const char *pattern, ...);
__attribute__((returns_nonnull)) char *copy_of(const char *text);
__attribute__((returns_nonnull)) char *copy_of_span(const char *start, size_t length);

// A copy without a byte order mark and carriage returns, as an editor on Windows adds them.
__attribute__((returns_nonnull)) char *plain_copy(const char *text);

// "b" for "a/b.md"
char *stem_of(const char *path);

static inline bool equal(const char *a, const char *b) {
    return *a == *b && strcmp(a, b) == 0;
}

bool equal_in_any_case(const char *a, const char *b);
bool has_text(string_list texts, const char *text);
bool ends_with(const char *text, const char *suffix);

// What follows the prefix, or NULL if the text does not start with it.
const char *after_prefix(const char *text, const char *prefix);

// Drops white space at both ends, in place.
char *trim(char *text);

// Cuts the next line out of a buffer, in place, without its LF or CRLF. NULL at the end.
char *next_line(char **cursor);

// Splits "key: value" in place. Gives the value, or NULL if the line has no colon.
char *split_key(char *line, char **key);

// The trimmed, non-empty pieces between any of the separators.
string_list split(const char *text, const char *separators);
char *replace_all(const char *text, const char *old, const char *replacement);
char *join(string_list pieces, const char *separator);

// The whole text as a decimal number from 0 to INT_MAX.
bool parse_number(const char *text, int *number);

// "13.2" as 1302 and "9" as 900, so that versions compare as numbers.
bool parse_version(const char *text, int *version);
char *version_text(int version);

// One line that is safe to show: control characters become spaces, and invalid UTF-8 becomes '?'.
char *printable(const char *text);

#endif
