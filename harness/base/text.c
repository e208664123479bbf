#include "base/text.h"

#include <ctype.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <wchar.h>
#include <wctype.h>

char *format(const char *pattern, ...) {
    char usual[1024];
    va_list arguments;
    va_start(arguments, pattern);
    const size_t size = (size_t)vsnprintf(usual, sizeof usual, pattern, arguments) + 1;
    va_end(arguments);
    if (size <= sizeof usual)
        return memcpy(allocate(size), usual, size);
    char *text = allocate(size);
    va_start(arguments, pattern);
    vsnprintf(text, size, pattern, arguments);
    va_end(arguments);
    return text;
}

char *copy_of(const char *text) {
    return copy_of_span(text, strlen(text));
}

char *copy_of_span(const char *start, size_t length) {
    return memcpy(allocate(length + 1), start, length);
}

char *plain_copy(const char *text) {
    const char *after_mark = after_prefix(text, "\xef\xbb\xbf");
    text = after_mark ? after_mark : text;
    return strchr(text, '\r') ? replace_all(text, "\r", "") : copy_of(text);
}

char *stem_of(const char *path) {
    const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    return copy_of_span(name, strcspn(name, "."));
}

bool equal_in_any_case(const char *a, const char *b) {
    return strcasecmp(a, b) == 0;
}

bool has_text(string_list texts, const char *text) {
    FOR_EACH (each, texts)
        if (equal(*each, text))
            return true;
    return false;
}

bool ends_with(const char *text, const char *suffix) {
    size_t length = strlen(text), suffix_length = strlen(suffix);
    return length >= suffix_length && equal(text + length - suffix_length, suffix);
}

const char *after_prefix(const char *text, const char *prefix) {
    for (; *prefix; prefix++)
        if (*text++ != *prefix)
            return NULL;
    return text;
}

char *trim(char *text) {
    while (isspace((unsigned char)*text))
        text++;
    char *end = text + strlen(text);
    while (end > text && isspace((unsigned char)end[-1]))
        *--end = '\0';
    return text;
}

char *next_line(char **cursor) {
    char *line = *cursor;
    if (!*line)
        return NULL;
    char *end = strchrnul(line, '\n');
    *cursor = *end ? end + 1 : end;
    *end = '\0';
    if (end > line && end[-1] == '\r')
        end[-1] = '\0';
    return line;
}

char *split_key(char *line, char **key) {
    char *colon = strchr(line, ':');
    if (!colon)
        return NULL;
    *colon = '\0';
    *key = trim(line);
    return trim(colon + 1);
}

string_list split(const char *text, const char *separators) {
    string_list pieces = {0};
    for (char *rest = copy_of(text); rest;) {
        const char *piece = trim(strsep(&rest, separators));
        if (*piece)
            APPEND(pieces, piece);
    }
    return pieces;
}

char *replace_all(const char *text, const char *old, const char *replacement) {
    string_list pieces = {0};
    for (const char *found; (found = strstr(text, old)); text = found + strlen(old))
        APPEND(pieces, copy_of_span(text, (size_t)(found - text)));
    APPEND(pieces, text);
    return join(pieces, replacement);
}

char *join(string_list pieces, const char *separator) {
    size_t size = 1;
    FOR_EACH (piece, pieces)
        size += strlen(*piece) + strlen(separator);
    char *text = allocate(size), *end = text;
    FOR_EACH (piece, pieces)
        end = stpcpy(stpcpy(end, piece == pieces.items ? "" : separator), *piece);
    return text;
}

bool parse_number(const char *text, int *number) {
    char *end;
    long long value = strtoll(text, &end, 10);
    if (!isdigit((unsigned char)*text) || *end || value > INT_MAX)
        return false;
    *number = (int)value;
    return true;
}

bool parse_version(const char *text, int *version) {
    const char *dot = strchrnul(text, '.');
    int major, minor = 0;
    if (!parse_number(copy_of_span(text, (size_t)(dot - text)), &major) ||
        (*dot && !parse_number(dot + 1, &minor)) || major > 9999 || minor > 99)
        return false;
    *version = major * 100 + minor;
    return true;
}

char *version_text(int version) {
    return format("%d.%d", version / 100, version % 100);
}

char *printable(const char *text) {
    size_t left = strlen(text);
    char *clean = allocate(left + 1), *end = clean;
    while (left > 0) {
        wchar_t character = (unsigned char)*text;
        size_t size = character < 0x80 ? 1 : mbrtowc(&character, text, left, &(mbstate_t){0});
        if (size > left || character > 0x10ffff) {
            size = 1;
            *end++ = '?';
        } else if (iswcntrl((wint_t)character)) {
            *end++ = ' ';
        } else {
            end = mempcpy(end, text, size);
        }
        text += size;
        left -= size;
    }
    return clean;
}
