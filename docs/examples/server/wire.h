/* Messages in and out of ENet's packets. */
#ifndef WIRE_H
#define WIRE_H

#include <stdbool.h>
#include <string.h>

#include <enet/enet.h>

#include "protocol.h"

/* Shots and verdicts are resent until they arrive. A lost snapshot is soon out of date. */
static inline void wire_send(ENetPeer *peer, uint8_t channel, const void *message, size_t size)
{
    const uint32_t flags = channel == CHANNEL_SHOTS ? ENET_PACKET_FLAG_RELIABLE : 0;
    ENetPacket *packet = enet_packet_create(message, size, flags);
    if (packet && enet_peer_send(peer, channel, packet) != 0)
        enet_packet_destroy(packet);
}

/* Whether the event brought a message of this size on this channel. */
static inline bool wire_read(const ENetEvent *event, uint8_t channel, void *message, size_t size)
{
    if (event->type != ENET_EVENT_TYPE_RECEIVE || event->channelID != channel ||
        event->packet->dataLength != size)
        return false;
    memcpy(message, event->packet->data, size);
    return true;
}

#endif
