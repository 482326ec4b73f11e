#include "core/cli/page/page.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "core/sim/common/json.h"

extern const char cli_page_css[], cli_page_js[];

static void write_text(FILE *file, const char *text)
{
    for (; *text; text++) {
        if (strchr("<>&\"'", *text))
            (void)fprintf(file, "&#%d;", *text);
        else
            (void)fputc(*text, file);
    }
}

/* Inside a script element only "<" can start markup, and in JSON it occurs only in strings. */
static int write_json(const char *text, size_t length, void *file)
{
    for (size_t i = 0; i < length; i++) {
        if (text[i] == '<')
            (void)fputs("\\u003c", file);
        else
            (void)fputc(text[i], file);
    }
    return 0;
}

static bool write_page(FILE *file, const cli_page *page)
{
    (void)fputs("<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
                "img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n<title>",
                file);
    write_text(file, page->title);
    (void)fprintf(file, "</title>\n<style>\n%s%s</style>\n</head>\n<body>\n%s", cli_page_css,
                  page->style, page->body);
    (void)fputs("<script type=\"application/json\" id=\"page-data\">", file);
    size_t flags = JSON_COMPACT | JSON_ENSURE_ASCII | SIM_JSON_DIGITS;
    bool ok = json_dump_callback(page->data, write_json, file, flags) == 0;
    (void)fprintf(file, "</script>\n<script>\n\"use strict\";\n%s%s</script>\n</body>\n</html>\n",
                  cli_page_js, page->script);
    return ok && !ferror(file);
}

bool cli_page_write(const char *path, const cli_page *page, sim_error *error)
{
    if (!page->data)
        return SIM_FAIL_MEMORY(error);
    FILE *file = fopen(path, "wb");
    bool ok = file && write_page(file, page);
    if (file && fclose(file) != 0)
        ok = false;
    return ok || SIM_FAIL(error, "%s: cannot write: %s", path, strerror(errno));
}
