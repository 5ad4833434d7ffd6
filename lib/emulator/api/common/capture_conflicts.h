#pragma once

#include "lib/emulator/api/common/api.h"

// ROCm refuses some calls while any stream is captured, whichever stream they use, and spoils that capture.
namespace hipshift::emulator {

void noteCapture(const std::shared_ptr<Capture> &capture);
GPU(StreamCaptureMode) &captureModeOfThread();

/// For allocating, freeing and waiting, which the capture's mode and the thread's can allow.
void requireNoStrictCapture();
/// For what ROCm refuses in every mode: synchronous copies and fills, and waiting for the device.
void requireNoCapture(Result otherwise);
/// For questions to the null stream, which would wait for a captured stream that is blocking.
void requireNoBlockingCapture();

} // namespace hipshift::emulator
