// Up to GCC 12, <string> and <memory> brought <cstdint> with them, and many programs count on that.
// hipshift's own C++ library is newer than the one that such a program is built with.
#include_next <bits/char_traits.h>
#include <cstdint>
