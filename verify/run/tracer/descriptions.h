#pragma once

namespace hipshift::run::tracer {

/// Notes that the program has asked about the device, and says whether it is to get another answer than the
/// true one.
bool describesOtherDevice();

} // namespace hipshift::run::tracer
