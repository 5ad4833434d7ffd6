#include "lib/emulator/api/common/capture_conflicts.h"

#include <thread>

namespace hipshift::emulator {
namespace {

struct OpenCaptures {
  std::mutex mutex;
  std::vector<std::weak_ptr<Capture>> all;
};

template <class Test> std::vector<std::shared_ptr<Capture>> openCapturesWhere(Test test) {
  auto &open = immortal<OpenCaptures>();
  const std::scoped_lock lock(open.mutex);
  std::erase_if(open.all, [](const std::weak_ptr<Capture> &known) { return known.expired(); });
  std::vector<std::shared_ptr<Capture>> found;
  for (const std::weak_ptr<Capture> &known : open.all)
    if (std::shared_ptr<Capture> capture = known.lock(); capture && test(*capture))
      found.push_back(std::move(capture));
  return found;
}

template <class Test> void spoilCapturesWhere(Test test, Result refusal) {
  if (!vendor::isRocm)
    return;
  const std::vector<std::shared_ptr<Capture>> spoiled = openCapturesWhere(test);
  for (const std::shared_ptr<Capture> &capture : spoiled)
    capture->invalidated = true;
  require(spoiled.empty(), refusal);
}

} // namespace

void noteCapture(const std::shared_ptr<Capture> &capture) {
  auto &open = immortal<OpenCaptures>();
  const std::scoped_lock lock(open.mutex);
  open.all.push_back(capture);
}

GPU(StreamCaptureMode) &captureModeOfThread() {
  thread_local GPU(StreamCaptureMode) mode = GPU(StreamCaptureModeGlobal);
  return mode;
}

void requireNoStrictCapture() {
  const auto isStrict = [mode = captureModeOfThread()](const Capture &capture) {
    if (capture.thread == std::this_thread::get_id())
      return mode != GPU(StreamCaptureModeRelaxed) && capture.mode != GPU(StreamCaptureModeRelaxed);
    return mode == GPU(StreamCaptureModeGlobal) && capture.mode == GPU(StreamCaptureModeGlobal);
  };
  spoilCapturesWhere(isStrict, GPU(ErrorStreamCaptureUnsupported));
}

void requireNoCapture(Result otherwise) {
  spoilCapturesWhere([](const Capture &) { return true; }, otherwise);
}

void requireNoBlockingCapture() {
  const auto blocks = [](const Capture &capture) { return capture.isBlocking && !capture.invalidated; };
  requireOnRocm(openCapturesWhere(blocks).empty(), GPU(ErrorStreamCaptureImplicit));
}

} // namespace hipshift::emulator
