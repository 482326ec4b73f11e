raysalvo_add_layer(combat
  blast.c combat.c fire.c flight.c gunner.c health.c neighbour.c order.c player.c projectile.c replication.c
  resolve.c save.c smoke.c weapon.c weapon_presets.c)
