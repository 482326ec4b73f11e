/* Compiled once for each instruction set. */
#include "bvh/kernel/bodies.h"
#include "bvh/kernel/hitboxes.h"
#include "bvh/kernel/pose.h"
#include "bvh/kernel/spheres.h"
#include "bvh/kernel/triangles.h"

const bvh_kernels KERNEL(rsv_bvh_kernels) = {
    .trace_meshes = KERNEL(trace_meshes),
    .sweep_meshes = KERNEL(sweep_meshes),
    .find_bodies = KERNEL(find_bodies),
    .trace_figures = KERNEL(trace_figures),
    .store_pose = KERNEL(store_pose),
    .bound_figure = KERNEL(bound_figure),
    .fit_plan = KERNEL(fit_plan),
};
