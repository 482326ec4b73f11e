#include "bench/micro/shim.h"
#include "bench/micro/suites.h"

int main(int argc, char **argv)
{
    return bench_run_all(argc, argv);
}
