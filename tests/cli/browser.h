#ifndef TESTS_CLI_BROWSER_H
#define TESTS_CLI_BROWSER_H

/* A page of the scratch folder, as it is once headless Chromium has run its script with no network.
 * The script must not fail. The text lasts until the next run. Without Chromium the test is
 * skipped. */
const char *rendered_page(const char *name);

#endif
