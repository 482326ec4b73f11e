/* Writes athlete.gltf and athlete.bin: a stick figure of 65 joints that does a star jump. As in
 * many exported files, the joints are in centimetres with Z up, under a node that turns them into
 * glTF's metres with Y up. */
#include <stdio.h>

#include <raysalvo/toolkit.h>

enum { JOINTS = 65, VERTICES = 3 * JOINTS, KEYS = 3, TURNING = 4 };

static struct joint {
    char name[32];
    int parent;
    rsv_vec3 offset, place;
} joints[JOINTS];
static int joint_count, turning[TURNING];

/* athlete.bin, which is little-endian as the machine must be. */
static struct buffer {
    rsv_vec3 positions[VERTICES];
    uint8_t joints[VERTICES][4];
    float weights[VERTICES][4];
    float inverse_binds[JOINTS][16];
    float times[KEYS];
    rsv_vec3 hips[KEYS];
    rsv_quat turns[TURNING][KEYS];
} buffer = {.times = {0, 0.5f, 1}, .hips = {{0, 0, 95}, {0, 0, 115}, {0, 0, 95}}};

static int add(const char *side, const char *name, int parent, float x, float y, float z)
{
    struct joint *joint = &joints[joint_count];
    snprintf(joint->name, sizeof joint->name, "%s%s", side, name);
    joint->parent = parent;
    joint->place = joint->offset = rsv_vec3_make(x, y, z);
    if (parent >= 0)
        joint->place = rsv_vec3_add(joints[parent].place, joint->offset);
    return joint_count++;
}

/* The clip turns the joint about Y, to `top` and back to `rest`. */
static int swing(int channel, int joint, float rest, float top)
{
    for (int key = 0; key < KEYS; key++)
        buffer.turns[channel][key] =
            rsv_quat_about(rsv_vec3_make(0, 1, 0), (key == 1 ? top : rest) * RSV_DEGREE);
    return turning[channel] = joint;
}

static void add_side(const char *side, float out, int channel, int hips, int chest)
{
    int joint = add(side, "shoulder", chest, 6 * out, 0, 14);
    joint = swing(channel, add(side, "arm", joint, 12 * out, 0, 0), 75 * out, -90 * out);
    joint = add(side, "forearm", joint, 28 * out, 0, 0);
    const int hand = add(side, "hand", joint, 26 * out, 0, 0);
    for (int finger = 0; finger < 5; finger++) {
        joint = hand;
        for (int knuckle = 0; knuckle < 4; knuckle++) {
            char name[16];
            snprintf(name, sizeof name, "finger%d_%d", finger, knuckle);
            joint = knuckle ? add(side, name, joint, 3 * out, 0, 0)
                            : add(side, name, joint, 7 * out, 2 * (float)(finger - 2), 0);
        }
    }
    joint = swing(channel + 1, add(side, "thigh", hips, 9 * out, 0, -3), 0, -25 * out);
    joint = add(side, "shin", joint, 0, 0, -42);
    joint = add(side, "foot", joint, 0, 0, -42);
    joint = add(side, "toes", joint, 0, -12, -6);
    add(side, "toes_end", joint, 0, -7, 0);
}

static void build_skeleton(void)
{
    const int hips = add("", "hips", -1, 0, 0, 95);
    int joint = add("", "spine1", hips, 0, 0, 12);
    joint = add("", "spine2", joint, 0, 0, 12);
    const int chest = add("", "spine3", joint, 0, 0, 12);
    joint = add("", "neck", chest, 0, 0, 18);
    joint = add("", "head", joint, 0, 0, 10);
    add("", "head_end", joint, 0, 0, 20);
    add_side("left_", 1, 0, hips, chest);
    add_side("right_", -1, 2, hips, chest);
}

/* A sliver from each joint's parent to it. Its tip follows the joint, and its base the parent. */
static void build_skin(rsv_vec3 *lower, rsv_vec3 *upper)
{
    *lower = *upper = joints[0].place;
    for (int i = 0; i < VERTICES; i++) {
        const int owner = i % 3 == 0 || i < 3 ? i / 3 : joints[i / 3].parent;
        const float aside = (float[]){0, 1, -1}[i % 3];
        const rsv_vec3 at = rsv_vec3_along(joints[owner].place, rsv_vec3_make(1, 0, 1), aside);
        buffer.positions[i] = at;
        buffer.joints[i][0] = (uint8_t)owner;
        buffer.weights[i][0] = 1;
        *lower = rsv_vec3_make(fminf(lower->x, at.x), fminf(lower->y, at.y), fminf(lower->z, at.z));
        *upper = rsv_vec3_make(fmaxf(upper->x, at.x), fmaxf(upper->y, at.y), fmaxf(upper->z, at.z));
    }
    for (int i = 0; i < JOINTS; i++) {
        float *matrix = buffer.inverse_binds[i];
        matrix[0] = matrix[5] = matrix[10] = matrix[15] = 1;
        matrix[12] = -joints[i].place.x;
        matrix[13] = -joints[i].place.y;
        matrix[14] = -joints[i].place.z;
    }
}

static void write_nodes(FILE *file)
{
    fputs("\"nodes\": [\n", file);
    for (int i = 0; i < JOINTS; i++) {
        const rsv_vec3 at = joints[i].offset;
        fprintf(file, "{\"name\": \"%s\", \"translation\": [%g, %g, %g]", joints[i].name, at.x,
                at.y, at.z);
        int children = 0;
        for (int child = i + 1; child < JOINTS; child++)
            if (joints[child].parent == i)
                fprintf(file, "%s%d", children++ ? ", " : ", \"children\": [", child);
        fputs(children ? "]},\n" : "},\n", file);
    }
    fputs("{\"name\": \"armature\", \"rotation\": [-0.70710678, 0, 0, 0.70710678],"
          " \"scale\": [0.01, 0.01, 0.01], \"children\": [0]},\n"
          "{\"name\": \"skin\", \"mesh\": 0, \"skin\": 0}],\n"
          "\"skins\": [{\"inverseBindMatrices\": 3, \"joints\": [0",
          file);
    for (int i = 1; i < JOINTS; i++)
        fprintf(file, ", %d", i);
    fprintf(file, "]}],\n\"scene\": 0, \"scenes\": [{\"nodes\": [%d, %d]}],\n", JOINTS, JOINTS + 1);
}

static void write_clip(FILE *file)
{
    fputs("\"animations\": [{\"name\": \"star_jump\", \"samplers\": [", file);
    for (int i = 0; i <= TURNING; i++)
        fprintf(file, "%s{\"input\": 4, \"output\": %d}", i ? ", " : "", 5 + i);
    fputs("],\n\"channels\": [", file);
    for (int i = 0; i <= TURNING; i++)
        fprintf(file, "%s{\"sampler\": %d, \"target\": {\"node\": %d, \"path\": \"%s\"}}",
                i ? ",\n" : "", i, i ? turning[i - 1] : 0, i ? "rotation" : "translation");
    fputs("]}],\n", file);
}

static void write_accessors(FILE *file, rsv_vec3 lower, rsv_vec3 upper)
{
    enum { BYTES = 5121, FLOATS = 5126, FIXED = 6, COUNT = FIXED + TURNING };
    struct {
        const void *data;
        size_t bytes;
        const char *type;
        int count;
    } parts[COUNT] = {{buffer.positions, sizeof buffer.positions, "VEC3", VERTICES},
                      {buffer.joints, sizeof buffer.joints, "VEC4", VERTICES},
                      {buffer.weights, sizeof buffer.weights, "VEC4", VERTICES},
                      {buffer.inverse_binds, sizeof buffer.inverse_binds, "MAT4", JOINTS},
                      {buffer.times, sizeof buffer.times, "SCALAR", KEYS},
                      {buffer.hips, sizeof buffer.hips, "VEC3", KEYS}};
    fputs("\"accessors\": [\n", file);
    for (int i = 0; i < COUNT; i++) {
        if (i >= FIXED) {
            parts[i].data = buffer.turns[i - FIXED];
            parts[i].bytes = sizeof *buffer.turns;
            parts[i].type = "VEC4";
            parts[i].count = KEYS;
        }
        fprintf(file,
                "%s{\"bufferView\": %d, \"componentType\": %d, \"type\": \"%s\", \"count\": %d",
                i ? "},\n" : "", i, parts[i].data == buffer.joints ? BYTES : FLOATS, parts[i].type,
                parts[i].count);
        if (parts[i].data == buffer.positions)
            fprintf(file, ", \"min\": [%g, %g, %g], \"max\": [%g, %g, %g]", lower.x, lower.y,
                    lower.z, upper.x, upper.y, upper.z);
        if (parts[i].data == buffer.times)
            fputs(", \"min\": [0], \"max\": [1]", file);
    }
    fputs("}],\n\"bufferViews\": [\n", file);
    for (int i = 0; i < COUNT; i++)
        fprintf(file, "%s{\"buffer\": 0, \"byteOffset\": %td, \"byteLength\": %zu}", i ? ",\n" : "",
                (const char *)parts[i].data - (const char *)&buffer, parts[i].bytes);
    fprintf(file, "],\n\"buffers\": [{\"uri\": \"athlete.bin\", \"byteLength\": %zu}]",
            sizeof buffer);
}

static bool closes_well(FILE *file)
{
    const bool failed = ferror(file);
    return fclose(file) == 0 && !failed;
}

static bool write_gltf(rsv_vec3 lower, rsv_vec3 upper)
{
    FILE *file = fopen("athlete.gltf", "w");
    if (!file)
        return false;
    fputs("{\"asset\": {\"version\": \"2.0\"},\n\"meshes\": [{\"primitives\": [{\"attributes\":"
          " {\"POSITION\": 0, \"JOINTS_0\": 1, \"WEIGHTS_0\": 2}}]}],\n",
          file);
    write_nodes(file);
    write_clip(file);
    write_accessors(file, lower, upper);
    fputs("}\n", file);
    return closes_well(file);
}

static bool write_buffer(void)
{
    FILE *file = fopen("athlete.bin", "wb");
    if (!file)
        return false;
    fwrite(&buffer, sizeof buffer, 1, file);
    return closes_well(file);
}

int main(void)
{
    rsv_vec3 lower, upper;
    build_skeleton();
    build_skin(&lower, &upper);
    if (write_gltf(lower, upper) && write_buffer())
        return 0;
    perror("writing the athlete");
    return 1;
}
