#include "bench/micro/shim.h"
#include "bench/micro/suites.h"

int main(int argc, char **argv)
{
    register_rig_benchmarks();
    return bench_run_all(argc, argv);
}
