#include "core/visibility/spoke_plans.h"

/* clang-format off */

/* Each freedom is tried to its end, but not all of them at once. That would take in so much that
 * hardly ever happens that a level of open platforms would hide few players. */
const spoke_plan rsv_query_spokes[PACKET_SIDE] = {
    /* yaw pitch reach  start   swing  rise */
    {   0,   0, 0,     IN_TURN, 0,     0},
    {   0,  90, 1,     EXTREME, 0,     1},
    {  90,   0, 1,     EXTREME, 0.55f, 0.2f},
    { -90,   0, 1,     EXTREME, 0.55f, 0.2f},
    { 110,  40, 0.7f,  EXTREME, 0.7f,  0.55f},
    { -70,  40, 0.7f,  EXTREME, 0.7f,  0.55f},
    {  45,   0, 0.7f,  FEET,    0.7f, -0.3f},
    {-135,   0, 0.7f,  FEET,    0.7f, -0.3f},
    { -45,   0, 0.75f, IN_TURN, 0.7f,  0.4f},
    { 135,   0, 0.75f, IN_TURN, 0.7f,  0.4f},
    {   0,   8, 0.8f,  HEAD,    0.6f, -0.5f},
    { 180,  12, 0.8f,  HEAD,    0.6f,  0},
    {  90,   0, 0.3f,  HEAD,    1,     0},
    { -90,   0, 0.3f,  IN_TURN, 1,     0},
    {-110, -25, 0.7f,  FEET,    0.6f, -0.4f},
    {  70, -10, 0.3f,  IN_TURN, 0.2f, -1}};

/* One look can miss a narrow gap. These reach well past the margins, so that a pair which is coming
 * into view gets several looks in time. Most cameras hang level with the eye, as real ones do. */
const spoke_plan rsv_tracker_spokes[PACKET_SIDE] = {
    {   0,   0, 0,     IN_TURN,  0,     0},
    {   0,  90, 1.45f, EXTREME,  1,     1},
    {  90,   0, 1.45f, HEAD,     1,     0},
    { -90,   0, 1.45f, HEAD,     1,     0},
    { 110,  40, 1.45f, EXTREME,  1,     0.7f},
    { -70,  40, 1.45f, EXTREME,  1,     0.7f},
    {  45,   0, 1.45f, FEET,     0.6f,  0},
    {-135,   0, 1.45f, FEET,     0.6f,  0},
    { -45,   0, 1.45f, IN_TURN,  0.2f,  0},
    { 135,   0, 1.45f, IN_TURN,  0.2f,  0},
    {   0,   0, 1.45f, HEAD,     0.6f,  0},
    { 180,  12, 1.45f, HEAD,     0.6f, -0.2f},
    {  20,   0, 1.45f, IN_TURN,  0.3f,  0},
    {-160,   0, 1.45f, FEET,     0.3f,  0},
    {-110, -25, 1.45f, FEET,     0.6f, -0.8f},
    {  70,   0, 1.45f, IN_TURN, -0.2f,  0}};

/* clang-format on */
