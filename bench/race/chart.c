#include "bench/race/chart.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

/* In pixels. */
enum { WIDTH = 760, HEIGHT = 480, LEFT = 70, RIGHT = 720, TOP = 50, BOTTOM = 400, LEGEND_ROW = 18 };

static const char library_colour[] = "#0b6bcb";
static const char baseline_colour[] = "#c2570c";

/* Both axes are logarithmic. The time's ends are powers of ten. */
typedef struct chart_frame {
    FILE *file;
    const uint32_t *players;
    int lowest_power, highest_power;
} chart_frame;

static double x_of(const chart_frame *frame, uint32_t players)
{
    const double first = frame->players[0];
    return LEFT +
           (RIGHT - LEFT) * log(players / first) / log(frame->players[SWEEP_POINTS - 1] / first);
}

static double y_of(const chart_frame *frame, double microseconds)
{
    return BOTTOM - (BOTTOM - TOP) * (log10(microseconds) - frame->lowest_power) /
                        (frame->highest_power - frame->lowest_power);
}

static chart_frame frame_around(const players_sweep *sweeps, uint32_t count)
{
    double least = 1000;
    double most = 10000;
    for (const players_sweep *sweep = sweeps; sweep < sweeps + count; sweep++) {
        for (uint32_t i = 0; i < SWEEP_POINTS; i++) {
            least = fmin(least, fmin(sweep->library[i], sweep->baseline[i]));
            most = fmax(most, fmax(sweep->library[i], sweep->baseline[i]));
        }
    }
    return (chart_frame){NULL, sweeps[0].players, (int)floor(log10(least)), (int)ceil(log10(most))};
}

/* A file's name may hold markup, or bytes that are no UTF-8, and neither may reach the XML. */
static void put_text(FILE *file, double x, double y, const char *anchor, const char *text)
{
    (void)fprintf(file, "<text x='%.0f' y='%.0f' text-anchor='%s'>", x, y, anchor);
    for (const char *c = text; *c; c++) {
        if (strchr("<>&", *c))
            (void)fprintf(file, "&#%d;", *c);
        else
            (void)fputc(*c >= ' ' && *c <= '~' ? *c : '?', file);
    }
    (void)fputs("</text>\n", file);
}

static void draw_axes(const chart_frame *frame)
{
    FILE *file = frame->file;
    char label[32];
    for (int power = frame->lowest_power; power <= frame->highest_power; power++) {
        const double y = y_of(frame, pow(10, power));
        (void)fprintf(file, "<path d='M%d %.1fH%d' stroke='#ddd'/>\n", LEFT, y, RIGHT);
        (void)snprintf(label, sizeof label, "%g ms", pow(10, power - 3));
        put_text(file, LEFT - 8, y + 4, "end", label);
    }
    for (uint32_t i = 0; i < SWEEP_POINTS; i++) {
        const double x = x_of(frame, frame->players[i]);
        (void)fprintf(file, "<path d='M%.1f %dV%d' stroke='#ddd'/>\n", x, TOP, BOTTOM);
        (void)snprintf(label, sizeof label, "%u", frame->players[i]);
        put_text(file, x, BOTTOM + 18, "middle", label);
    }
    put_text(file, (LEFT + RIGHT) / 2.0, BOTTOM + 40, "middle",
             "Players, each with 16 hitboxes and firing 600 rounds a minute");

    const double budget = y_of(frame, 1e5 / 60);
    (void)fprintf(file, "<path d='M%d %.1fH%d' stroke='#555' stroke-dasharray='2 3'/>\n", LEFT,
                  budget, RIGHT);
    put_text(file, LEFT + 8, budget - 6, "start", "a tenth of a 60 Hz tick");
}

typedef struct chart_line {
    const char *side, *level, *colour;
    bool dashed;
    const double *microseconds;
} chart_line;

/* The line, and its sample in the legend, are one path. */
static void draw_line(const chart_frame *frame, chart_line line, uint32_t legend_row)
{
    const int legend_x = RIGHT - 230;
    const int legend_y = BOTTOM - 14 - LEGEND_ROW * (int)legend_row;
    (void)fprintf(frame->file, "<path fill='none' stroke='%s' stroke-width='2'%s d='M%d %dh30",
                  line.colour, line.dashed ? " stroke-dasharray='7 4'" : "", legend_x, legend_y);
    for (uint32_t i = 0; i < SWEEP_POINTS; i++)
        (void)fprintf(frame->file, " %c%.1f %.1f", i ? 'L' : 'M', x_of(frame, frame->players[i]),
                      y_of(frame, line.microseconds[i]));
    (void)fputs("'/>\n", frame->file);

    char label[36];
    (void)snprintf(label, sizeof label, "%s, %.24s", line.side, line.level);
    put_text(frame->file, legend_x + 38, legend_y + 4, "start", label);
}

bool chart_write(const char *path, const char *caption, const players_sweep *sweeps, uint32_t count,
                 sim_error *error)
{
    chart_frame frame = frame_around(sweeps, count);
    frame.file = fopen(path, "w");
    if (!frame.file)
        return SIM_FAIL(error, "%s: %s", path, strerror(errno));
    (void)fprintf(frame.file,
                  "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %d %d' width='%d' "
                  "font-family='sans-serif' font-size='13'>\n"
                  "<rect width='100%%' height='100%%' fill='white'/>\n",
                  WIDTH, HEIGHT, WIDTH);
    put_text(frame.file, LEFT, TOP - 20, "start", "Median time of a whole tick, on one thread");
    put_text(frame.file, WIDTH / 2.0, HEIGHT - 14, "middle", caption);
    draw_axes(&frame);
    for (uint32_t i = 0; i < count; i++) {
        const players_sweep *sweep = &sweeps[i];
        const uint32_t row = count - 1 - i;
        draw_line(&frame, (chart_line){"raysalvo", sweep->level, library_colour, i, sweep->library},
                  row);
        draw_line(&frame, (chart_line){"Embree", sweep->level, baseline_colour, i, sweep->baseline},
                  row + count);
    }
    (void)fputs("</svg>\n", frame.file);
    const bool failed = ferror(frame.file);
    return (fclose(frame.file) == 0 && !failed) || SIM_FAIL(error, "%s: %s", path, strerror(errno));
}
