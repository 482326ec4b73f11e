#include "core/cli/crowd/tally.h"

const char *cli_ending_name(cli_ending ending)
{
    static const char *const names[CLI_ENDING_COUNT] = {"character", "scenery", "nothing"};
    return names[ending];
}

static const rsv_hit *hits_of(const rsv_shot_batch *batch, uint32_t shot)
{
    return &batch->hits[(size_t)shot * (batch->max_hits ? batch->max_hits : 1)];
}

cli_ending cli_ending_of(const rsv_shot_batch *batch, uint32_t shot)
{
    uint32_t count = batch->results[shot].hit_count;
    if (count == 0)
        return CLI_ENDED_NOTHING;
    return hits_of(batch, shot)[count - 1].flags & RSV_HIT_CHARACTER ? CLI_ENDED_CHARACTER
                                                                     : CLI_ENDED_SCENERY;
}

void cli_tally_add(cli_tally *tally, const rsv_shot_batch *batch)
{
    tally->shots += batch->count;
    for (uint32_t shot = 0; shot < batch->count; shot++) {
        const rsv_shot_result *result = &batch->results[shot];
        tally->ended[cli_ending_of(batch, shot)]++;
        tally->blocked_at_hand += result->blocked == RSV_BLOCKED_HAND;
        tally->blocked_at_weapon += result->blocked == RSV_BLOCKED_WEAPON;
        tally->invalid += result->status != RSV_OK;
        tally->hash = cli_hash_bytes(tally->hash, result, sizeof *result);
        tally->hash =
            cli_hash_bytes(tally->hash, hits_of(batch, shot), result->hit_count * sizeof(rsv_hit));
    }
}
