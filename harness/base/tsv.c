#include "base/tsv.h"

#include <string.h>

// A spreadsheet takes these for the start of a formula or of quoting. An apostrophe disarms them.
static bool needs_apostrophe(const char *text) {
    return *text && strchr("=+-@\"'", *text);
}

struct tsv_reader tsv_open(char *text) {
    const char byte_order_mark[] = "\xef\xbb\xbf";
    size_t skipped = after_prefix(text, byte_order_mark) ? strlen(byte_order_mark) : 0;
    return (struct tsv_reader){.cursor = text + skipped};
}

static char *unquote(char *cell) {
    size_t length = strlen(cell);
    if (length >= 2 && cell[0] == '"' && cell[length - 1] == '"') {
        char *to = cell;
        for (const char *from = cell + 1; from < cell + length - 1; from++) {
            from += from[0] == '"' && from[1] == '"';
            *to++ = *from;
        }
        *to = '\0';
        cell = trim(cell);
    }
    return cell[0] == '\'' && needs_apostrophe(cell + 1) ? cell + 1 : cell;
}

static void read_line(struct tsv_reader *reader, struct tsv_row *row) {
    row->count = row->width = 0;
    row->line = ++reader->line;
    char separator;
    do {
        char *cell = reader->cursor, *end = cell + strcspn(cell, "\t\r\n");
        separator = *end;
        reader->cursor = end + (separator != '\0') + (separator == '\r' && end[1] == '\n');
        *end = '\0';
        cell = cell < end ? unquote(trim(cell)) : cell;
        if (row->width < TSV_MAX_COLUMNS)
            row->cells[row->width] = cell;
        row->width += row->width <= TSV_MAX_COLUMNS;
        if (*cell)
            row->count = row->width;
    } while (separator == '\t');
    row->unterminated = separator == '\0';
}

bool tsv_next(struct tsv_reader *reader, struct tsv_row *row) {
    while (*reader->cursor) {
        read_line(reader, row);
        if (row->count > 0)
            return true;
    }
    return false;
}

int tsv_column(const struct tsv_row *header, const char *name) {
    for (int column = 0; column < header->count; column++)
        if ((*tsv_cell(header, column) | ' ') == (*name | ' ') &&
            equal_in_any_case(tsv_cell(header, column), name))
            return column;
    return -1;
}

const char *tsv_cell(const struct tsv_row *row, int column) {
    return column >= 0 && column < row->count && column < TSV_MAX_COLUMNS ? row->cells[column] : "";
}

void tsv_write_cell(FILE *out, const char *text) {
    const char *clean = trim(printable(text));
    fprintf(out, "%s%s", needs_apostrophe(clean) ? "'" : "", clean);
}
