// Does for <memory> what char_traits.h beside it does for <string>.
#include_next <bits/align.h>
#include <cstdint>
