/* Has a test look at the library's calls from outside. The linker sends each call that is listed in
 * watched.inl through a wrapper, whoever makes it, so any scene of the other tests can be watched.
 */
#ifndef TESTS_ROBUSTNESS_WATCH_H
#define TESTS_ROBUSTNESS_WATCH_H

/* The test defines these two. They surround each watched call, but for those that the library makes
 * of itself. */
void watch_enter(void);
void watch_leave(const char *function);

/* Makes every watched call, in worlds and matches where much happens, and fails if it missed one.
 */
void watch_every_call(void);

#endif
