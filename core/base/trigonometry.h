#ifndef RSV_BASE_TRIGONOMETRY_H
#define RSV_BASE_TRIGONOMETRY_H

/* rsv_sin_cos and rsv_atan2, for a loop that has called rsv_float_mode_enter already. */
void rsv_sin_cos_in_mode(float angle, float *sine, float *cosine);
float rsv_atan2_in_mode(float y, float x);

#endif
