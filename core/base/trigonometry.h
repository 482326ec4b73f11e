#ifndef RSV_BASE_TRIGONOMETRY_H
#define RSV_BASE_TRIGONOMETRY_H

/* rsv_sin_cos, for a loop that has called rsv_float_mode_enter already. */
void rsv_sin_cos_in_mode(float angle, float *sine, float *cosine);

#endif
