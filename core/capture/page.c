#include "core/capture/page.h"

/* Fills a hole in a heap that has its highest number first. */
static void sift_down(kept_triangle *heap, uint32_t count, uint32_t hole, kept_triangle triangle)
{
    for (uint32_t child = 2 * hole + 1; child < count; child = 2 * hole + 1) {
        child += child + 1 < count && heap[child + 1].primitive > heap[child].primitive;
        if (heap[child].primitive < triangle.primitive)
            break;
        heap[hole] = heap[child];
        hole = child;
    }
    heap[hole] = triangle;
}

static void make_heap(triangle_page *page)
{
    for (uint32_t i = page->count / 2; i-- > 0;)
        sift_down(page->triangles, page->count, i, page->triangles[i]);
}

/* A full page is a heap, and drops its highest. */
static bool offer(void *context, uint32_t primitive, bvh_triangle_place place)
{
    triangle_page *page = context;
    const kept_triangle triangle = {primitive, place};
    if (primitive < page->first)
        return true;
    if (page->count < PAGE_TRIANGLES) {
        page->triangles[page->count++] = triangle;
        if (page->count == PAGE_TRIANGLES)
            make_heap(page);
    } else if (primitive < page->triangles[0].primitive) {
        sift_down(page->triangles, page->count, 0, triangle);
    }
    return true;
}

void rsv_page_fill(triangle_page *page, const mesh_region *region, uint32_t first)
{
    page->first = first;
    page->count = 0;
    rsv_region_visit_triangles(region, offer, page);
    make_heap(page);
    for (uint32_t end = page->count; end-- > 1;) {
        const kept_triangle last = page->triangles[end];
        page->triangles[end] = page->triangles[0];
        sift_down(page->triangles, end, 0, last);
    }
}
