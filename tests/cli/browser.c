#include "tests/cli/browser.h"

#include <string.h>
#include <unistd.h>

#include "tests/cli/run.h"

#ifndef RAYSALVO_CHROMIUM
#define RAYSALVO_CHROMIUM ""
#endif

const char *rendered_page(const char *name)
{
    if (access(RAYSALVO_CHROMIUM, X_OK) != 0)
        skip();
    char folder[2048];
    char address[4096];
    assert_non_null(getcwd(folder, sizeof folder));
    (void)snprintf(address, sizeof address, "file://%s/%s", folder, name);
    const char *const arguments[] = {RAYSALVO_CHROMIUM,
                                     "--headless",
                                     "--disable-gpu",
                                     "--no-first-run",
                                     "--disable-background-networking",
                                     "--disable-component-update",
                                     "--disable-sync",
                                     "--host-resolver-rules=MAP * ~NOTFOUND",
                                     "--user-data-dir=browser-profile",
                                     "--enable-logging=stderr",
                                     "--dump-dom",
                                     address,
                                     geteuid() == 0 ? "--no-sandbox"
                                                    : NULL, /* or it will not start */
                                     NULL};
    run_outcome outcome = run_program(arguments);
    assert_int_equal(outcome.status, 0);
    const char *failure = strstr(outcome.errors, "Uncaught");
    if (failure)
        fail_msg("%.500s", failure);
    return outcome.output;
}
