#pragma once

namespace hipshift::emulator {

/// What a kernel's printf and assert write their requests into.
void *hostcallBuffer();
/// Answers the requests that are ready.
void serveHostcalls();

} // namespace hipshift::emulator
