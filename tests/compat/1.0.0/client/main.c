#include "client.h"

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(uses_the_base),    cmocka_unit_test(uses_the_world),
        cmocka_unit_test(uses_the_queries), cmocka_unit_test(uses_the_shots),
        cmocka_unit_test(uses_the_combat),  cmocka_unit_test(uses_the_rig),
        cmocka_unit_test(uses_the_views),   cmocka_unit_test(uses_the_embree_back_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
