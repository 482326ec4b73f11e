/* Reading the rings, and listing what is in flight. */
#include <string.h>

#include "core/combat/combat.h"

typedef struct ring_view {
    const ring *counter;
    const void *records;
    size_t record_size; /* this build's, of which a reader may take less */
    uint32_t length;
} ring_view;

static void read_ring(ring_view from, rsv_ring_reader *reader, void *records, uint32_t max_records)
{
    uint32_t behind = from.counter->count - reader->cursor;
    if (behind > INT32_MAX) /* the reader is ahead: the state was rolled back */
        behind = 0;
    uint32_t kept = behind < from.length ? behind : from.length;
    reader->missed = behind - kept;
    reader->count = kept < max_records ? kept : max_records;
    reader->cursor = from.counter->count - kept + reader->count;
    size_t size = reader->record_size;
    for (uint32_t i = 0; i < reader->count; i++) {
        uint32_t place = (from.counter->head + from.length - kept + i) % from.length;
        memcpy((char *)records + i * size, (const char *)from.records + place * from.record_size,
               size);
    }
}

static rsv_status check_reader(const rsv_combat *combat, const rsv_combat_state *state,
                               const rsv_ring_reader *reader, const void *records, rsv_error *error)
{
    TRY(CHECK_DESCRIPTOR(rsv_ring_reader, reader, error));
    TRY(CHECK_GIVEN(records, error));
    return check_player(combat, state, reader->player, error);
}

rsv_status rsv_combat_read_tracers(const rsv_combat *combat, const rsv_combat_state *state,
                                   rsv_ring_reader *reader, rsv_tracer_record *records,
                                   uint32_t max_records, rsv_error *error)
{
    TRY(check_reader(combat, state, reader, records, error));
    TRY(CHECK_SIZE(rsv_tracer_record, reader->record_size, error));
    TRY(check_slot(combat, reader->slot, error));
    state_view view = rsv_state_view(combat, state);
    size_t index = slot_index(combat, reader->player, reader->slot);
    uint32_t length = combat->desc.tracer_ring_length;
    read_ring((ring_view){&view.tracer_rings[index], &view.tracers[index * length],
                          sizeof *view.tracers, length},
              reader, records, max_records);
    return RSV_OK;
}

rsv_status rsv_combat_read_hits(const rsv_combat *combat, const rsv_combat_state *state,
                                rsv_ring_reader *reader, rsv_hit_record *records,
                                uint32_t max_records, rsv_error *error)
{
    TRY(check_reader(combat, state, reader, records, error));
    TRY(CHECK_SIZE(rsv_hit_record, reader->record_size, error));
    state_view view = rsv_state_view(combat, state);
    size_t index = reader->player;
    uint32_t length = combat->desc.hit_ring_length;
    read_ring(
        (ring_view){&view.hit_rings[index], &view.hits[index * length], sizeof *view.hits, length},
        reader, records, max_records);
    return RSV_OK;
}

static rsv_projectile_info describe_projectile(const rsv_combat *combat, const projectile *shell)
{
    return (rsv_projectile_info){.id = shell->id,
                                 .phase = shell->phase,
                                 .instigator = shell->instigator,
                                 .weapon = shell->weapon,
                                 .position = shell->position,
                                 .velocity = shell->velocity,
                                 .time_left = seconds_in(combat, shell->life),
                                 .bounces = shell->bounces};
}

static rsv_projectile_info describe_cloud(const rsv_combat *combat, const cloud *smoke)
{
    return (rsv_projectile_info){.id = smoke->id,
                                 .phase = RSV_PROJECTILE_SMOKING,
                                 .instigator = smoke->instigator,
                                 .weapon = smoke->weapon,
                                 .position = smoke->center,
                                 .time_left = seconds_in(combat, smoke->life)};
}

rsv_status rsv_combat_list_projectiles(const rsv_combat *combat, const rsv_combat_state *state,
                                       rsv_projectile_info *records, uint32_t record_size,
                                       uint32_t max_records, uint32_t *count, rsv_error *error)
{
    TRY(check_state(combat, state, error));
    TRY(CHECK_RECORDS(rsv_projectile_info, records, record_size, max_records, error));
    TRY(CHECK_GIVEN(count, error));
    state_view view = rsv_state_view(combat, state);
    uint64_t mode = rsv_float_mode_enter();
    uint32_t listed = view.match->projectile_count;
    for (uint32_t i = 0; i < listed && i < max_records; i++) {
        const rsv_projectile_info info = describe_projectile(combat, &view.projectiles[i]);
        SIZED_WRITE(rsv_projectile_info, records, record_size, i, &info);
    }
    for (uint32_t i = 0; i < combat->desc.max_clouds; i++) {
        if (view.clouds[i].life && listed < max_records) {
            const rsv_projectile_info info = describe_cloud(combat, &view.clouds[i]);
            SIZED_WRITE(rsv_projectile_info, records, record_size, listed, &info);
        }
        listed += view.clouds[i].life > 0;
    }
    rsv_float_mode_leave(mode);
    *count = listed;
    return RSV_OK;
}
