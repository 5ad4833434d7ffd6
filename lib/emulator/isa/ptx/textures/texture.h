#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

// NVIDIA's texture unit, with the fixed point and the rounding that an H100 was seen to have.
namespace hipshift::emulator::nvidia {

enum class Geometry : std::uint32_t { Flat, Volume, Cube };
/// What a surface does with an access outside it.
enum class Boundary : std::uint32_t { Trap, Clamp, Zero };
/// In CUDA's order.
enum class Addressing { Wrap, Clamp, Mirror, Border };

/// How a channel is stored, and what is read from it.
enum class Encoding { Float, Half, Unsigned, Signed, UnsignedNormalised, SignedNormalised, Srgb };

/// One level's texels. Every size is at least 1; the depth counts slices, layers or faces.
struct Image {
  std::byte *start = nullptr;
  std::size_t pitch = 0;
  std::array<int, 3> size{1, 1, 1};

  [[nodiscard]] std::byte *row(int y, int z) const {
    return start + (static_cast<std::size_t>(z) * size[1] + y) * pitch;
  }
};

/// A texture or surface object.
struct Texture {
  std::vector<Image> levels;
  Encoding encoding = Encoding::Float;
  int channels = 1;
  int channelBytes = 4;

  std::array<Addressing, 3> addressing{};
  bool isNormalised = false;
  bool blendsTexels = false;
  bool blendsLevels = false;
  /// In 256ths of a level.
  int levelBias = 0;
  int lowestLevel = 0;
  int highestLevel = 0;
  /// As texels are stored.
  std::array<std::uint32_t, 4> border{};

  [[nodiscard]] std::size_t texelBytes() const { return static_cast<std::size_t>(channels) * channelBytes; }
  /// sRGB leaves alpha linear.
  [[nodiscard]] Encoding encodingOf(int channel) const {
    return encoding == Encoding::Srgb && channel > 0 && channel == channels - 1 ? Encoding::UnsignedNormalised
                                                                                : encoding;
  }
};

/// The handle that kernels name it by, or 0 if there are too many.
std::uint64_t addTexture(Texture texture);
void removeTexture(std::uint64_t handle);
/// Null if there is none.
const Texture *findTexture(std::uint64_t handle);

} // namespace hipshift::emulator::nvidia
