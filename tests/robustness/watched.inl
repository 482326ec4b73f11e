/* WATCH(function, (parameters), (arguments)) for the calls that create, and those of a tick. */
WATCH(rsv_mesh_create, (const rsv_mesh_desc *desc, rsv_mesh **mesh, rsv_error *error),
      (desc, mesh, error))
WATCH(rsv_world_create, (const rsv_world_desc *desc, rsv_world **world, rsv_error *error),
      (desc, world, error))
WATCH(rsv_scratch_create, (const rsv_allocator *allocator, rsv_scratch **scratch, rsv_error *error),
      (allocator, scratch, error))
WATCH(rsv_combat_create, (const rsv_combat_desc *desc, rsv_combat **combat, rsv_error *error),
      (desc, combat, error))
WATCH(rsv_rig_create, (const rsv_rig_desc *desc, rsv_rig **rig, rsv_error *error),
      (desc, rig, error))
WATCH(rsv_actors_create, (const rsv_actors_desc *desc, rsv_actors **actors, rsv_error *error),
      (desc, actors, error))
WATCH(rsv_body_add,
      (rsv_world * world, const rsv_body_desc *desc, rsv_body_id *body, rsv_error *error),
      (world, desc, body, error))
WATCH(rsv_body_remove, (rsv_world * world, rsv_body_id body, rsv_error *error),
      (world, body, error))
WATCH(rsv_body_set_layers, (rsv_world * world, rsv_body_id body, uint64_t layers, rsv_error *error),
      (world, body, layers, error))
WATCH(rsv_body_set_team, (rsv_world * world, rsv_body_id body, uint32_t team, rsv_error *error),
      (world, body, team, error))
WATCH(rsv_world_pose, (rsv_world * world, const rsv_pose_batch *batch, rsv_error *error),
      (world, batch, error))
WATCH(rsv_world_commit, (rsv_world * world, uint32_t tick, rsv_error *error), (world, tick, error))
WATCH(rsv_cast,
      (const rsv_world *world, rsv_scratch *scratch, const rsv_cast_batch *batch, rsv_error *error),
      (world, scratch, batch, error))
WATCH(rsv_overlap,
      (const rsv_world *world, rsv_scratch *scratch, const rsv_overlap_batch *batch,
       rsv_error *error),
      (world, scratch, batch, error))
WATCH(rsv_sight,
      (const rsv_world *world, rsv_scratch *scratch, const rsv_sight_batch *batch,
       rsv_error *error),
      (world, scratch, batch, error))
WATCH(rsv_locate, (const rsv_world *world, const rsv_locate_batch *batch, rsv_error *error),
      (world, batch, error))
WATCH(rsv_shoot,
      (const rsv_world *world, rsv_scratch *scratch, const rsv_shot_batch *batch, rsv_error *error),
      (world, scratch, batch, error))
WATCH(rsv_capture,
      (const rsv_world *world, rsv_scratch *scratch, const rsv_capture_desc *desc,
       rsv_error *error),
      (world, scratch, desc, error))
WATCH(rsv_visibility,
      (const rsv_world *world, rsv_scratch *scratch, const rsv_visibility_batch *batch,
       rsv_error *error),
      (world, scratch, batch, error))
WATCH(rsv_tracker_create,
      (const rsv_world *world, const rsv_tracker_desc *desc, rsv_tracker **tracker,
       rsv_error *error),
      (world, desc, tracker, error))
WATCH(rsv_tracker_begin,
      (rsv_tracker * tracker, rsv_scratch *scratch, const rsv_tracker_batch *batch,
       rsv_error *error),
      (tracker, scratch, batch, error))
WATCH(rsv_tracker_run,
      (rsv_tracker * tracker, rsv_scratch *scratch, uint32_t slice, uint32_t slice_count,
       rsv_error *error),
      (tracker, scratch, slice, slice_count, error))
WATCH(rsv_tracker_end,
      (rsv_tracker * tracker, const rsv_tracker_sets *sets, rsv_tracker_report *report,
       rsv_error *error),
      (tracker, sets, report, error))
WATCH(rsv_combat_spawn,
      (const rsv_combat *combat, rsv_combat_state *state, const rsv_spawn_desc *desc,
       rsv_error *error),
      (combat, state, desc, error))
WATCH(rsv_combat_swap_item,
      (const rsv_combat *combat, rsv_combat_state *state, uint32_t player, uint32_t slot,
       rsv_item *item, rsv_error *error),
      (combat, state, player, slot, item, error))
WATCH(rsv_combat_fire,
      (const rsv_combat *combat, rsv_combat_state *state, const rsv_fire_batch *batch,
       rsv_error *error),
      (combat, state, batch, error))
WATCH(rsv_combat_resolve,
      (rsv_combat * combat, rsv_combat_state *state, const rsv_world *world, rsv_scratch *scratch,
       const rsv_resolve_batch *batch, rsv_error *error),
      (combat, state, world, scratch, batch, error))
WATCH(rsv_combat_place_smoke,
      (rsv_combat * combat, const rsv_combat_state *state, rsv_world *world, rsv_error *error),
      (combat, state, world, error))
WATCH(rsv_combat_read_tracers,
      (const rsv_combat *combat, const rsv_combat_state *state, rsv_ring_reader *reader,
       rsv_tracer_record *records, uint32_t max_records, rsv_error *error),
      (combat, state, reader, records, max_records, error))
WATCH(rsv_combat_read_hits,
      (const rsv_combat *combat, const rsv_combat_state *state, rsv_ring_reader *reader,
       rsv_hit_record *records, uint32_t max_records, rsv_error *error),
      (combat, state, reader, records, max_records, error))
WATCH(rsv_combat_list_projectiles,
      (const rsv_combat *combat, const rsv_combat_state *state, rsv_projectile_info *records,
       uint32_t record_size, uint32_t max_records, uint32_t *count, rsv_error *error),
      (combat, state, records, record_size, max_records, count, error))
WATCH(rsv_combat_save_player,
      (const rsv_combat *combat, const rsv_combat_state *state, uint32_t player, uint32_t parts,
       void *bytes, size_t size, rsv_error *error),
      (combat, state, player, parts, bytes, size, error))
WATCH(rsv_combat_load_player,
      (const rsv_combat *combat, rsv_combat_state *state, uint32_t player, uint32_t parts,
       const void *bytes, size_t size, rsv_error *error),
      (combat, state, player, parts, bytes, size, error))
WATCH(rsv_rig_step, (const rsv_rig *rig, const rsv_rig_batch *batch, rsv_error *error),
      (rig, batch, error))
WATCH(rsv_camera_place,
      (const rsv_world *world, rsv_scratch *scratch, const rsv_camera_batch *batch,
       rsv_error *error),
      (world, scratch, batch, error))
WATCH(rsv_actors_play,
      (const rsv_actors *actors, void *state, uint32_t track, uint32_t clip, float speed,
       rsv_error *error),
      (actors, state, track, clip, speed, error))
WATCH(rsv_actors_step, (const rsv_actors *actors, const rsv_actors_batch *batch, rsv_error *error),
      (actors, batch, error))
WATCH(rsv_actors_get_info,
      (const rsv_actors *actors, const void *state, rsv_view actor, rsv_actor_info *info,
       rsv_error *error),
      (actors, state, actor, info, error))
