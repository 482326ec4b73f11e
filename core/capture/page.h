/* The triangles of a region in the order of their numbers. Going page by page sorts any number of
 * them in the scratch, at the price of a search for each page. */
#ifndef RSV_CAPTURE_PAGE_H
#define RSV_CAPTURE_PAGE_H

#include "core/capture/region.h"

enum { PAGE_TRIANGLES = 150000 };

typedef struct kept_triangle {
    uint32_t primitive;
    bvh_triangle_place place;
} kept_triangle;

typedef struct triangle_page {
    uint32_t first; /* no triangle with a lower number is in it */
    uint32_t count; /* the last page is not full */
    kept_triangle triangles[PAGE_TRIANGLES];
} triangle_page;

/* Finds the lowest-numbered triangles of the region from `first` on. */
void rsv_page_fill(triangle_page *page, const mesh_region *region, uint32_t first);

#endif
