#include "core/sim/crowd/tally.h"

const char *sim_ending_name(sim_ending ending)
{
    static const char *const names[SIM_ENDING_COUNT] = {"character", "scenery", "nothing"};
    return names[ending];
}

static const rsv_hit *hits_of(const rsv_shot_batch *batch, uint32_t shot)
{
    return &batch->hits[(size_t)shot * (batch->max_hits ? batch->max_hits : 1)];
}

sim_ending sim_ending_of(const rsv_shot_batch *batch, uint32_t shot)
{
    uint32_t count = batch->results[shot].hit_count;
    if (count == 0)
        return SIM_ENDED_NOTHING;
    return hits_of(batch, shot)[count - 1].flags & RSV_HIT_CHARACTER ? SIM_ENDED_CHARACTER
                                                                     : SIM_ENDED_SCENERY;
}

void sim_tally_add(sim_tally *tally, const rsv_shot_batch *batch)
{
    tally->shots += batch->count;
    for (uint32_t shot = 0; shot < batch->count; shot++) {
        const rsv_shot_result *result = &batch->results[shot];
        tally->ended[sim_ending_of(batch, shot)]++;
        tally->blocked_at_hand += result->blocked == RSV_BLOCKED_HAND;
        tally->blocked_at_weapon += result->blocked == RSV_BLOCKED_WEAPON;
        tally->invalid += result->status != RSV_OK;
        tally->hash = sim_hash_bytes(tally->hash, result, sizeof *result);
        tally->hash =
            sim_hash_bytes(tally->hash, hits_of(batch, shot), result->hit_count * sizeof(rsv_hit));
    }
}
