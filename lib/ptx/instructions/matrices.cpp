// The instructions of tensor cores, and the conversions of their 8-bit floats.

#include "lib/ptx/instructions/forms.h"

#include <fmt/format.h>

#include <deque>

namespace hipshift::ptx {
namespace {

/// One row of PTX's table of shapes.
struct Product {
  std::string_view shape;
  /// The choices for either operand.
  std::string_view elements;
  /// The registers of each operand in one lane.
  unsigned left;
  unsigned right;
  /// The type of the sums, and how many registers they take.
  std::string_view sum;
  unsigned sums;
};

constexpr Product products[] = {
    {"m16n8k8", "f16|bf16", 2, 1, "f32", 4},   {"m16n8k16", "f16|bf16", 4, 2, "f32", 4},
    {"m16n8k8", "f16", 2, 1, "f16", 2},        {"m16n8k16", "f16", 4, 2, "f16", 2},
    {"m16n8k4", "tf32", 2, 1, "f32", 4},       {"m16n8k8", "tf32", 4, 2, "f32", 4},
    {"m16n8k16", "e4m3|e5m2", 2, 1, "f32", 4}, {"m16n8k32", "e4m3|e5m2", 4, 2, "f32", 4},
    {"m16n8k16", "e4m3|e5m2", 2, 1, "f16", 2}, {"m16n8k32", "e4m3|e5m2", 4, 2, "f16", 2},
    {"m8n8k4", "f64", 1, 1, "f64", 2},         {"m16n8k4", "f64", 2, 1, "f64", 4},
    {"m16n8k8", "f64", 4, 2, "f64", 4},        {"m16n8k16", "f64", 8, 4, "f64", 4},
    {"m8n8k16", "s8|u8", 1, 1, "s32", 2},      {"m16n8k16", "s8|u8", 2, 1, "s32", 4},
    {"m16n8k32", "s8|u8", 4, 2, "s32", 4},     {"m8n8k32", "s4|u4", 1, 1, "s32", 2},
    {"m16n8k32", "s4|u4", 2, 1, "s32", 4},     {"m16n8k64", "s4|u4", 4, 2, "s32", 4},
    {"m8n8k128", "b1", 1, 1, "s32", 2},        {"m16n8k128", "b1", 2, 1, "s32", 4},
    {"m16n8k256", "b1", 4, 2, "s32", 4},
};

class MatrixForms {
public:
  std::vector<Form> all = {
      {"movmatrix sync aligned m8n8 trans b16", "=b32 b32", "ptx::movmatrix($1)"},
      {"cvt rn satfinite e4m3x2 f32", "=b16 f32 f32", "ptx::cvt_to_bytes<3>($1, $2)"},
      {"cvt rn satfinite e5m2x2 f32", "=b16 f32 f32", "ptx::cvt_to_bytes<2>($1, $2)"},
      {"cvt rn satfinite e4m3x2 f16x2", "=b16 f16x2", "ptx::cvt_to_bytes<3>($1)"},
      {"cvt rn satfinite e5m2x2 f16x2", "=b16 f16x2", "ptx::cvt_to_bytes<2>($1)"},
      {"cvt rn f16x2 e4m3x2", "=f16x2 b16", "ptx::cvt_from_bytes<3>($1)"},
      {"cvt rn f16x2 e5m2x2", "=f16x2 b16", "ptx::cvt_from_bytes<2>($1)"},
  };

  MatrixForms() {
    for (const Product &product : products)
      addProduct(product);
    for (const unsigned count : {1, 2, 4})
      for (const bool transposes : {false, true}) {
        const std::string modifiers = fmt::format("sync aligned m8n8 x{}{} S=shared|shared::cta? b16", count,
                                                  transposes ? " trans" : "");
        const std::string pairs = fmt::format("b32*{}", count);
        add("ldmatrix " + modifiers, fmt::format("={} []", pairs),
            fmt::format("ptx::ldmatrix<{}>($1, {})", spell(*typeNamed(pairs)), transposes));
        add("stmatrix " + modifiers, "[] " + pairs,
            fmt::format("ptx::stmatrix<{}>($0, $1, {})", spell(*typeNamed(pairs)), transposes));
      }
  }

private:
  void add(std::string pattern, std::string operands, std::string code) {
    all.push_back({texts_.emplace_back(std::move(pattern)), texts_.emplace_back(std::move(operands)),
                   texts_.emplace_back(std::move(code))});
  }

  void addProduct(const Product &product) {
    const std::string_view word = product.sum == "f64" ? "f64" : "b32";
    const std::string sums = fmt::format("{}*{}", product.sum == "f16" ? "b32" : product.sum, product.sums);
    const bool isBits = product.elements == "b1";
    const std::string pattern =
        fmt::format("mma sync aligned {0} row col rn? {1} A={2} B={2} {1}{3}", product.shape, product.sum,
                    product.elements, isBits ? " O=and|xor popc" : "");
    const std::string operands =
        fmt::format("={0} {1}*{2} {1}*{3} {0}", sums, word, product.left, product.right);
    const std::string call = fmt::format(
        "ptx::mma<ptx::format::{}, ptx::format::{}, {}>({}($1), {}($2), $3", isBits ? "b1_$O" : "$A",
        isBits ? "b1_$O" : "$B", spell(*typeNamed(sums)), product.left == 1 ? typeNamed(word)->spelling : "",
        product.right == 1 ? typeNamed(word)->spelling : "");
    add(pattern, operands, call + ")");
    if (product.sum == "s32" && !isBits)
      add(pattern + " satfinite", operands, call + ", true)");
  }

  /// What the forms point into.
  std::deque<std::string> texts_;
};

} // namespace

std::span<const Form> matrixForms() {
  static const MatrixForms forms;
  return forms.all;
}

} // namespace hipshift::ptx
