// All of ROCm's image API that a port still calls: its arrays and textures are in the support headers.

#include "verify/emulator/hip/api.h"

extern "C" hipChannelFormatDesc hipCreateChannelDesc(int x, int y, int z, int w, hipChannelFormatKind kind) {
  return {.x = x, .y = y, .z = z, .w = w, .f = kind};
}
