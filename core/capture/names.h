/* How the scenario format spells the library's values. Captures write these names, and the scenario
 * reader, which includes this file too, reads them. */
#ifndef RSV_CAPTURE_NAMES_H
#define RSV_CAPTURE_NAMES_H

#include <raysalvo/shot.h>

static const char *const SHAPE_NAMES[] = {[RSV_SHAPE_SPHERE] = "sphere",
                                          [RSV_SHAPE_CAPSULE] = "capsule",
                                          [RSV_SHAPE_BOX] = "box",
                                          [RSV_SHAPE_HULL] = "hull"};

static const char *const TRACER_NAMES[] = {
    [RSV_TRACER_MUZZLE] = "muzzle", [RSV_TRACER_EYE] = "eye", [RSV_TRACER_CURVED] = "curved"};

static const char *const BLOCKED_NAMES[] = {
    [RSV_BLOCKED_NONE] = NULL, [RSV_BLOCKED_HAND] = "hand", [RSV_BLOCKED_WEAPON] = "weapon"};

/* In the order of the RSV_BREACH_ bits. */
static const char *const BREACH_NAMES[] = {"rewind", "hand",          "muzzle",
                                           "camera", "camera-hidden", "no-shooter"};

/* X(key, bit) for each of rsv_shot_rules.switches. */
#define EACH_RULE_SWITCH(X)                                                                        \
    X(hand_trace, RSV_RULE_HAND_TRACE)                                                             \
    X(fly_from_muzzle, RSV_RULE_FLY_FROM_MUZZLE)                                                   \
    X(spare_bystanders, RSV_RULE_SPARE_BYSTANDERS)                                                 \
    X(friendly_fire, RSV_RULE_FRIENDLY_FIRE)                                                       \
    X(check_camera, RSV_RULE_CHECK_CAMERA)                                                         \
    X(void_breaches, RSV_RULE_VOID_BREACHES)

/* X(field) for each float of rsv_shot_rules, whose key is its name. */
#define EACH_RULE_FLOAT(X)                                                                         \
    X(range)                                                                                       \
    X(weapon_reach)                                                                                \
    X(corner_from)                                                                                 \
    X(corner_short)                                                                                \
    X(max_angle)                                                                                   \
    X(target_tolerance)                                                                            \
    X(character_multiplier)                                                                        \
    X(tracer_curve)                                                                                \
    X(max_rewind)                                                                                  \
    X(max_hand_distance)                                                                           \
    X(max_muzzle_distance)                                                                         \
    X(max_camera_distance)

#endif
