#pragma once

namespace hipshift::runner {

/// The bundled runner: `run RECORD [BUNDLE RECORD]...` runs the bundle that it stands in, in turns with any
/// others, and writes each one's record.
int runBundles(int argc, char **argv);

} // namespace hipshift::runner
