#include <cudnn.h>

unsigned long version(void) { return cudnnGetVersion(); }
