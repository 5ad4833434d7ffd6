#include "lib/emulator/libraries/lt/descriptions.h"

#include <cstring>
#include <fmt/format.h>
#include <map>
#include <span>

namespace hipshift::emulator::libraries::lt {
namespace {

using Field = std::span<std::byte>;
using Fields = std::map<int, Field>;

template <class T> Field fieldOf(T &value) { return std::as_writable_bytes(std::span(&value, 1)); }

/// For hints, which change no result.
template <class T> Field unusedField() {
  thread_local T value{};
  return fieldOf(value);
}

Fields fieldsOf(Layout &layout, LIB(blasLtMatrixLayoutAttribute_t) /*kind*/) {
  return {{CONSTANT(BLASLT_MATRIX_LAYOUT_TYPE), fieldOf(layout.type)},
          {CONSTANT(BLASLT_MATRIX_LAYOUT_ORDER), fieldOf(layout.order)},
          {CONSTANT(BLASLT_MATRIX_LAYOUT_ROWS), fieldOf(layout.rows)},
          {CONSTANT(BLASLT_MATRIX_LAYOUT_COLS), fieldOf(layout.columns)},
          {CONSTANT(BLASLT_MATRIX_LAYOUT_LD), fieldOf(layout.step)},
          {CONSTANT(BLASLT_MATRIX_LAYOUT_BATCH_COUNT), fieldOf(layout.members)},
          {CONSTANT(BLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET), fieldOf(layout.stride)}};
}

Fields fieldsOf(Description &product, LIB(blasLtMatmulDescAttributes_t) /*kind*/) {
  return {
#ifdef HIPSHIFT_EMULATE_CUDA
      {CUBLASLT_MATMUL_DESC_COMPUTE_TYPE, fieldOf(product.compute)},
      {CUBLASLT_MATMUL_DESC_SCALE_TYPE, fieldOf(product.scaleType)},
      {CUBLASLT_MATMUL_DESC_BIAS_BATCH_STRIDE, fieldOf(product.biasStride)},
      {CUBLASLT_MATMUL_DESC_SM_COUNT_TARGET, unusedField<std::int32_t>()},
      {CUBLASLT_MATMUL_DESC_FAST_ACCUM, unusedField<std::int8_t>()},
#endif
      {CONSTANT(BLASLT_MATMUL_DESC_POINTER_MODE), fieldOf(product.pointerMode)},
      {CONSTANT(BLASLT_MATMUL_DESC_TRANSA), fieldOf(product.opA)},
      {CONSTANT(BLASLT_MATMUL_DESC_TRANSB), fieldOf(product.opB)},
      {CONSTANT(BLASLT_MATMUL_DESC_EPILOGUE), fieldOf(product.epilogue)},
      {CONSTANT(BLASLT_MATMUL_DESC_BIAS_POINTER), fieldOf(product.bias)},
      {CONSTANT(BLASLT_MATMUL_DESC_BIAS_DATA_TYPE), fieldOf(product.biasType)},
      {CONSTANT(BLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER), fieldOf(product.aux)},
      {CONSTANT(BLASLT_MATMUL_DESC_EPILOGUE_AUX_DATA_TYPE), fieldOf(product.auxType)},
      {CONSTANT(BLASLT_MATMUL_DESC_EPILOGUE_AUX_LD), fieldOf(product.auxStep)},
      {CONSTANT(BLASLT_MATMUL_DESC_EPILOGUE_AUX_BATCH_STRIDE), fieldOf(product.auxStride)}};
}

Fields fieldsOf(Description &transform, LIB(blasLtMatrixTransformDescAttributes_t) /*kind*/) {
  return {{CONSTANT(BLASLT_MATRIX_TRANSFORM_DESC_SCALE_TYPE), fieldOf(transform.scaleType)},
          {CONSTANT(BLASLT_MATRIX_TRANSFORM_DESC_POINTER_MODE), fieldOf(transform.pointerMode)},
          {CONSTANT(BLASLT_MATRIX_TRANSFORM_DESC_TRANSA), fieldOf(transform.opA)},
          {CONSTANT(BLASLT_MATRIX_TRANSFORM_DESC_TRANSB), fieldOf(transform.opB)}};
}

Fields fieldsOf(Preference &preference, LIB(blasLtMatmulPreferenceAttributes_t) /*kind*/) {
  return {
#ifdef HIPSHIFT_EMULATE_CUDA
      {CUBLASLT_MATMUL_PREF_REDUCTION_SCHEME_MASK, unusedField<std::uint32_t>()},
      {CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_A_BYTES, unusedField<std::uint32_t>()},
      {CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_B_BYTES, unusedField<std::uint32_t>()},
      {CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_C_BYTES, unusedField<std::uint32_t>()},
      {CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_D_BYTES, unusedField<std::uint32_t>()},
#endif
      {CONSTANT(BLASLT_MATMUL_PREF_SEARCH_MODE), unusedField<std::uint32_t>()},
      {CONSTANT(BLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES), fieldOf(preference.workspaceBytes)}};
}

template <class T> Field fieldAt(const Held<T> &object, auto attribute) {
  const Fields fields = fieldsOf(*object, attribute);
  if (!fields.contains(attribute))
    lack(fmt::format("{} with the attribute {}", Entry::current().name, static_cast<int>(attribute)));
  return fields.at(attribute);
}

/// hipBLASLt also takes a value that is too large.
bool fits(std::size_t given, Field field) { return isRocm ? given >= field.size() : given == field.size(); }

template <class T>
void setAttribute(const Held<T> &object, auto attribute, const void *value, std::size_t bytes) {
  const Field field = fieldAt(object, attribute);
  require(value != nullptr && fits(bytes, field));
  std::memcpy(field.data(), value, field.size());
}

template <class T>
void getAttribute(const Held<T> &object, auto attribute, void *value, std::size_t bytes,
                  std::size_t *written) {
  const Field field = fieldAt(object, attribute);
  if (written != nullptr)
    *written = field.size();
  if (bytes == 0 && written != nullptr)
    return;
  require(value != nullptr && fits(bytes, field));
  std::memcpy(value, field.data(), field.size());
}

void describe(Layout &layout, DataType type, std::uint64_t rows, std::uint64_t columns, std::int64_t step) {
  std::tie(layout.type, layout.rows, layout.columns, layout.step) = std::tie(type, rows, columns, step);
}
void describe(Description &product, ComputeType compute, DataType scaleType) {
  // hipBLASLt's factors are never halves.
  requireOnRocm(compute != CONSTANT(BLAS_COMPUTE_16F), Why::NotSupported);
  std::tie(product.compute, product.scaleType) = std::tie(compute, scaleType);
}
void describe(Description &transform, DataType scaleType) { transform.scaleType = scaleType; }
void describe(Preference & /*preference*/) {}

template <class T> void createWith(auto *handle, auto... fields) {
  T described;
  describe(described, fields...);
  create<T>(handle) = described;
}

/// For an object in the program's own memory.
template <class T> void initialise(const void *place, std::size_t /*bytes*/, auto... fields) {
  require(place != nullptr);
  const auto object = std::make_shared<T>();
  describe(*object, fields...);
  addObject(place, object);
}

} // namespace

// clang-format off
#define EXPORT_OBJECT(name, Kind) \
  EXPORT(blasLt##name##Create, createWith<Kind>) EXPORT(blasLt##name##Destroy, destroy<Kind>) \
  EXPORT(blasLt##name##SetAttribute, setAttribute<Kind>) EXPORT(blasLt##name##GetAttribute, getAttribute<Kind>)
EXPORT_OBJECT(MatrixLayout, Layout)
EXPORT_OBJECT(MatmulDesc, Description)
EXPORT_OBJECT(MatrixTransformDesc, Description)
EXPORT_OBJECT(MatmulPreference, Preference)
EXPORT(blasLtCreate, create<Handle>)
EXPORT(blasLtDestroy, destroy<Handle>)

#ifdef HIPSHIFT_EMULATE_CUDA
EXPORT(blasLtMatrixLayoutInit_internal, initialise<Layout>)
EXPORT(blasLtMatmulDescInit_internal, initialise<Description>)
EXPORT(blasLtMatrixTransformDescInit_internal, initialise<Description>)
EXPORT(blasLtMatmulPreferenceInit_internal, initialise<Preference>)
extern "C" std::size_t cublasLtGetVersion() { return CUBLAS_VERSION; }
extern "C" const char *cublasLtGetStatusName(cublasStatus_t status) { return cublasGetStatusName(status); }
extern "C" const char *cublasLtGetStatusString(cublasStatus_t status) { return cublasGetStatusString(status); }
#endif
// clang-format on

} // namespace hipshift::emulator::libraries::lt
