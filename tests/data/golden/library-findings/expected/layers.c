#pragma clang diagnostic ignored "-Wimplicit-function-declaration"
#include "hipshift/dnn.h"

unsigned long version(void) { return cudnnGetVersion(); }
