#include "core/sim/level/import_checks.h"

#include <string.h>

#include "core/sim/common/number.h"
#include "core/sim/level/words.h"

enum { OLDEST_FBX = 7100, LAST_LINE_OF_FBX_HEADER = 100 };

/* A binary file may start with "solid" too, but has zero bytes, and Assimp checks its length. */
bool sim_stl_check_complete(sim_text file, sim_error *error)
{
    sim_words words = sim_words_of(file);
    sim_text first;
    if (!sim_words_next(&words, &first) || !sim_text_is(first, "solid") ||
        memchr(file.start, 0, sim_text_length(file)))
        return true;
    size_t open_since = 0;
    do {
        for (sim_text word; sim_words_next(&words, &word);) {
            if (sim_text_is(word, "facet"))
                open_since = words.line;
            else if (sim_text_is(word, "endsolid"))
                open_since = 0;
        }
    } while (sim_words_next_line(&words));
    return open_since == 0 ||
           SIM_FAIL(error, "line %zu: no endsolid follows this facet; the file is cut short",
                    open_since);
}

/* Such as 7400 for FBX 7.4, or 0 if the file does not say. */
static double fbx_version(sim_text file)
{
    static const char magic[] = "Kaydara FBX Binary  \0\x1A";
    uint32_t binary = 0;
    if (sim_text_length(file) >= sizeof magic + sizeof binary &&
        memcmp(file.start, magic, sizeof magic) == 0) {
        memcpy(&binary, file.start + sizeof magic, sizeof binary);
        return binary;
    }
    sim_words words = sim_words_of(file);
    do {
        sim_text key, value;
        double version = 0;
        if (sim_words_next(&words, &key) && sim_text_is(key, "fbxversion:") &&
            sim_words_next(&words, &value) && sim_number_parse(value, '.', &version))
            return version;
    } while (words.line < LAST_LINE_OF_FBX_HEADER && sim_words_next_line(&words));
    return 0;
}

bool sim_fbx_check_version(sim_text file, sim_error *error)
{
    double version = fbx_version(file);
    if (version <= 0 || version >= OLDEST_FBX)
        return true;
    return SIM_FAIL(error,
                    "this is FBX %.1f, but only FBX 7.1 (2011) and later can be read; export it "
                    "again as a later FBX or as glTF, or convert it with Autodesk's FBX Converter",
                    version / 1000);
}
