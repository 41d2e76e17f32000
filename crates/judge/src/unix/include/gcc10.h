/* Lets Clang and recent GCC accept what the original judge's GCC 10 did. */
#ifdef __cplusplus
/* The standard headers used to bring this in. */
#include <stdint.h>
/* Only on a second try, since a program may have its own. */
#ifdef THAWBEAM_GETS
extern "C" char *gets(char *);
#endif
#ifdef __clang__
#pragma clang diagnostic ignored "-Wc++11-narrowing"
#pragma clang diagnostic ignored "-Wregister"
#endif
#else
#pragma GCC diagnostic ignored "-Wimplicit-function-declaration"
#pragma GCC diagnostic ignored "-Wimplicit-int"
#pragma GCC diagnostic ignored "-Wincompatible-pointer-types"
#pragma GCC diagnostic ignored "-Wint-conversion"
#pragma GCC diagnostic ignored "-Wreturn-mismatch"
#pragma GCC diagnostic ignored "-Wreturn-type"
#endif
