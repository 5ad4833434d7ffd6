#include "hipshift/dnn.h"

unsigned long version(void) { return hipshiftDnnGetVersion(); }
