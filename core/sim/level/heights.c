#include "core/sim/level/heights.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

#include "core/sim/common/array.h"
#include "core/sim/common/file.h"
#include "core/sim/common/path.h"

#define MOST_BYTES (1100 * SIM_MEBIBYTE)

typedef struct png_source {
    const sim_file *file;
    size_t used;
    sim_error *error;
} png_source;

static void take_bytes(png_structp png, png_bytep to, size_t count)
{
    png_source *source = png_get_io_ptr(png);
    if (count > source->file->size - source->used)
        png_error(png, "the file is cut short");
    memcpy(to, source->file->bytes + source->used, count);
    source->used += count;
}

static void give_up(png_structp png, png_const_charp message)
{
    sim_error_set(((png_source *)png_get_error_ptr(png))->error, "%s", message);
    png_longjmp(png, 1);
}

/* Those are about colour profiles and the like, which heights do without. */
static void ignore_warning(png_structp png, png_const_charp message)
{
    (void)png;
    (void)message;
}

/* No gamma is applied. */
static bool read_image(png_structp png, png_infop info, uint32_t columns, uint32_t rows,
                       uint16_t *samples, sim_error *error)
{
    png_read_info(png, info);
    const uint32_t width = png_get_image_width(png, info), height = png_get_image_height(png, info);
    const int depth = png_get_bit_depth(png, info);
    const bool has_colour = png_get_color_type(png, info) & PNG_COLOR_MASK_COLOR;
    if (depth != 16 || has_colour)
        return SIM_FAIL(error, "the picture is %d-bit %s; export it as 16-bit greyscale", depth,
                        has_colour ? "colour" : "greyscale");
    if (width != columns || height != rows)
        return SIM_FAIL(error, "the picture is %u x %u, not %u x %u", width, height, columns, rows);
    png_set_strip_alpha(png);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++)
        for (size_t row = 0; row < rows; row++)
            png_read_row(png, (png_bytep)(samples + row * columns), NULL);
    png_read_end(png, NULL);
    return true;
}

/* libpng reports an error by a jump. */
static bool try_image(png_structp png, png_infop info, uint32_t columns, uint32_t rows,
                      uint16_t *samples, sim_error *error)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    return read_image(png, info, columns, rows, samples, error);
}

static bool decode_png(const sim_file *file, uint32_t columns, uint32_t rows, uint16_t *samples,
                       sim_error *error)
{
    png_source source = {file, 0, error};
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, &source, give_up, ignore_warning);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &source, take_bytes);
    const bool ok =
        info ? try_image(png, info, columns, rows, samples, error) : SIM_FAIL_MEMORY(error);
    png_destroy_read_struct(&png, &info, NULL);
    return ok;
}

static bool decode(const sim_file *file, bool is_png, uint32_t columns, uint32_t rows,
                   uint16_t *samples, sim_error *error)
{
    const size_t count = (size_t)columns * rows;
    if (is_png && !decode_png(file, columns, rows, samples, error))
        return false;
    if (!is_png && file->size != 2 * count)
        return SIM_FAIL(error, "the file has %zu bytes, but %u x %u samples of 16 bits take %zu",
                        file->size, columns, rows, 2 * count);
    /* PNG has the high byte first. */
    const uint8_t *bytes = is_png ? (const uint8_t *)samples : (const uint8_t *)file->bytes;
    for (size_t i = 0; i < count; i++)
        samples[i] = (uint16_t)(bytes[2 * i + is_png] | bytes[2 * i + !is_png] << 8);
    return true;
}

uint16_t *sim_heights_read(const char *path, uint32_t columns, uint32_t rows, sim_error *error)
{
    if (!sim_path_has_extension(path, ".r16 .raw .png")) {
        sim_error_set(error, "%s: expected a .r16, .raw or .png file of 16-bit samples", path);
        return NULL;
    }
    sim_file file;
    if (!sim_file_read(path, MOST_BYTES, &file, error))
        return NULL;
    uint16_t *samples = sim_array_create((size_t)columns * rows, sizeof *samples);
    const bool ok =
        samples ? decode(&file, sim_path_has_extension(path, ".png"), columns, rows, samples, error)
                : SIM_FAIL_MEMORY(error);
    sim_file_free(&file);
    if (ok)
        return samples;
    free(samples);
    sim_error_prefix(error, "%s", path);
    return NULL;
}
