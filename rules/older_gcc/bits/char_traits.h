// Up to GCC 12, <string> brought <cstdint> with it, and many programs count on that.
// hipshift's own C++ library is newer than the one that such a program is built with.
#include_next <bits/char_traits.h>
#if __cplusplus >= 201103L
#include <cstdint>
#endif
