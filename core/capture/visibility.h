/* What is particular to the capture of a visibility query. */
#ifndef RSV_CAPTURE_VISIBILITY_H
#define RSV_CAPTURE_VISIBILITY_H

#include "core/capture/selection.h"

/* Answers the selection's visibility query, and fills in its result's status and time. `stand_in`
 * becomes its shot, which names the bodies that must be kept. */
rsv_status rsv_capture_look(capture_selection *selection, rsv_scratch *scratch, rsv_shot *stand_in,
                            rsv_error *error);

/* Its region, once it has its view. */
void rsv_capture_select_sight(capture_selection *selection, rsv_scratch *scratch, float margin);

/* Its "queries". */
void rsv_capture_visibility(const capture_selection *selection, capture_writer *writer);

#endif
