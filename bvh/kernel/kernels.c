/* Compiled once for each instruction set. */
#include "bvh/kernel/bodies.h"
#include "bvh/kernel/hitboxes.h"
#include "bvh/kernel/pose.h"
#include "bvh/kernel/spheres.h"
#include "bvh/kernel/triangles.h"

const bvh_kernels KERNEL(rsv_bvh_kernels) = {
    .aim_probes = KERNEL(aim_probes),
    .trace_meshes = KERNEL(trace_meshes),
    .sweep_meshes = KERNEL(sweep_meshes),
    .find_bodies = KERNEL(find_bodies),
    .trace_figures = KERNEL(trace_figures),
    .pose_figures = KERNEL(pose_figures),
    .fit_nodes = KERNEL(fit_nodes),
};
