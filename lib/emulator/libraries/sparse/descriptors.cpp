// Handles, descriptors and the names of statuses.

#include "lib/emulator/libraries/sparse/matrices.h"

#include <cstring>

namespace hipshift::emulator::libraries::sparse {
namespace {

using IndexType = LIB(sparseIndexType_t);

Array indicesAt(const void *start, IndexType type) {
  require(type == CONSTANT(SPARSE_INDEX_32I) || type == CONSTANT(SPARSE_INDEX_64I), Why::NotSupported);
  return {start, type == CONSTANT(SPARSE_INDEX_32I) ? Element::Int32 : Element::Int64};
}

IndexType typeOf(const Data &indices) {
  return indices.type == Element::Int32 ? CONSTANT(SPARSE_INDEX_32I) : CONSTANT(SPARSE_INDEX_64I);
}

template <Format format>
void createMatrix(auto *handle, Index rows, Index columns, Index count, const void *major, const void *minor,
                  const void *values, IndexType majorType, IndexType minorType, int base, DataType type) {
  Matrix matrix = Matrix::ofRows(rows, columns, count, Array(values, type), nullptr, nullptr, base);
  require(static_cast<double>(count) <= static_cast<double>(rows) * static_cast<double>(columns));
  requireOnRocm(count == 0 || (major != nullptr && minor != nullptr && values != nullptr));
  // Before ROCm 7 the offsets were needed even of a result.
  requireOnRocm(major != nullptr || format == byPlaces || rows == 0 || isRocm7());
  matrix.format = format;
  matrix.major = indicesAt(major, majorType);
  matrix.minor = indicesAt(minor, minorType);
  create<Matrix>(handle) = matrix;
}

void createCoordinates(auto *handle, Index rows, Index columns, Index count, const void *rowIndices,
                       const void *columnIndices, const void *values, IndexType indexType, int base,
                       DataType type) {
  createMatrix<byPlaces>(handle, rows, columns, count, rowIndices, columnIndices, values, indexType,
                         indexType, base, type);
}

/// A sparse vector is a matrix of one row, whose offsets are the library's own.
void createSparseVector(auto *handle, Index length, Index count, const void *indices, const void *values,
                        IndexType indexType, int base, DataType type) {
  const Data offsets = Data::made(Element::Int64, 2);
  offsets.setWhole(0, base);
  offsets.setWhole(1, count + base);
  createMatrix<byRows>(handle, 1, length, count, offsets.start, indices, values, indexType, indexType, base,
                       type);
  Held<Matrix>(*handle)->major = offsets;
}

void createDense(auto *handle, Index rows, Index columns, Index step, const void *values, DataType type,
                 LIB(sparseOrder_t) order) {
  const bool isByRows = order == CONSTANT(SPARSE_ORDER_ROW);
  require(rows >= 0 && columns >= 0 && step >= (isByRows ? columns : rows));
  requireOnRocm(values != nullptr || rows * columns == 0);
  auto &dense = create<Dense>(handle);
  std::tie(dense.rows, dense.columns, dense.step, dense.isByRows) = std::tie(rows, columns, step, isByRows);
  dense.values = Array(values, type);
}

void createVector(auto *handle, Index length, const void *values, DataType type) {
  createDense(handle, length, 1, length, values, type, CONSTANT(SPARSE_ORDER_COL));
}

void setPointers(const Held<Matrix> &matrix, void *major, void *minor, void *values) {
  std::tie(matrix->major.start, matrix->minor.start, matrix->values.start) = std::tie(major, minor, values);
}

template <class T> void setValues(const Held<T> &object, void *values) { object->values.start = values; }
template <class T> void getValues(const Held<T> &object, auto *values) { give(values, object->values.start); }

void getSize(const Held<Matrix> &matrix, Index *rows, Index *columns, Index *count) {
  give(rows, matrix->rows);
  give(columns, matrix->columns);
  give(count, matrix->count);
}

void getCompressed(const Held<Matrix> &matrix, Index *rows, Index *columns, Index *count, auto *major,
                   auto *minor, auto *values, IndexType *majorType, IndexType *minorType, auto *base,
                   DataType *type) {
  getSize(matrix, rows, columns, count);
  give(major, matrix->major.start);
  give(minor, matrix->minor.start);
  give(values, matrix->values.start);
  give(majorType, typeOf(matrix->major));
  give(minorType, typeOf(matrix->minor));
  give(base, matrix->base);
  give(type, dataTypeOf(matrix->values.type));
}

void getCoordinates(const Held<Matrix> &matrix, Index *rows, Index *columns, Index *count, auto *major,
                    auto *minor, auto *values, IndexType *indexType, auto *base, DataType *type) {
  getCompressed(matrix, rows, columns, count, major, minor, values, indexType, indexType, base, type);
}

void getVector(const Held<Dense> &vector, Index *length, auto *values, DataType *type) {
  give(length, vector->rows);
  give(values, vector->values.start);
  give(type, dataTypeOf(vector->values.type));
}

void setBatch(const Held<Matrix> &matrix, int members, Index majorStride, std::optional<Index> stride = {}) {
  require(members > 0);
  matrix->members = members;
  matrix->major.stride = majorStride;
  matrix->minor.stride = matrix->values.stride = stride.value_or(majorStride);
}

void setDenseBatch(const Held<Dense> &dense, int members, Index stride) {
  require(members > 0);
  dense->members = members;
  dense->values.stride = stride;
}

void *attributeOf(const Held<Matrix> &matrix, LIB(sparseSpMatAttribute_t) attribute, const void *value,
                  std::size_t bytes) {
  require(value != nullptr && bytes == sizeof(int));
  return attribute == CONSTANT(SPARSE_SPMAT_FILL_MODE) ? static_cast<void *>(&matrix->fill)
                                                       : &matrix->diagonal;
}
void setAttribute(const Held<Matrix> &matrix, auto attribute, const void *value, std::size_t bytes) {
  std::memcpy(attributeOf(matrix, attribute, value, bytes), value, bytes);
}
void getAttribute(const Held<Matrix> &matrix, auto attribute, void *value, std::size_t bytes) {
  std::memcpy(value, attributeOf(matrix, attribute, value, bytes), bytes);
}

template <int Properties::*property> void setProperty(const Held<Properties> &properties, int value) {
  (*properties).*property = value;
}

/// What the vendor's library was seen to print: a name, and a text.
std::pair<const char *, const char *> wordsFor(unsigned status) {
#ifdef HIPSHIFT_EMULATE_CUDA
  constexpr std::array<std::pair<const char *, const char *>, 12> words = {
      {{"CUSPARSE_STATUS_SUCCESS", "success"},
       {"CUSPARSE_STATUS_NOT_INITIALIZED", "initialization error"},
       {"CUSPARSE_STATUS_ALLOC_FAILED", "out of memory"},
       {"CUSPARSE_STATUS_INVALID_VALUE", "invalid value"},
       {"CUSPARSE_STATUS_ARCH_MISMATCH", "architecture mismatch"},
       {"CUSPARSE_STATUS_MAPPING_ERROR", "texture memory mapping error"},
       {"CUSPARSE_STATUS_EXECUTION_FAILED", "kernel launch failure"},
       {"CUSPARSE_STATUS_INTERNAL_ERROR", "internal error"},
       {"CUSPARSE_STATUS_MATRIX_TYPE_NOT_SUPPORTED", "matrix type not supported"},
       {"CUSPARSE_STATUS_ZERO_PIVOT", "zero pivot"},
       {"CUSPARSE_STATUS_NOT_SUPPORTED", "operation not supported"},
       {"CUSPARSE_STATUS_INSUFFICIENT_RESOURCES", "insufficient resources"}}};
  if (status < words.size())
    return words.at(status);
#else
  if (status == HIPSPARSE_STATUS_SUCCESS)
    return {"rocsparse_status_success", "rocsparse operation was successful"};
  if (status == HIPSPARSE_STATUS_INVALID_VALUE)
    return {"rocsparse_status_invalid_value", "invalid value parameter"};
#endif
  return {"another status", "another status"};
}

} // namespace

// clang-format off
extern "C" const char *LIB(sparseGetErrorName)(LIB(sparseStatus_t) status) { return wordsFor(status).first; }
extern "C" const char *LIB(sparseGetErrorString)(LIB(sparseStatus_t) status) { return wordsFor(status).second; }
EXPORT(sparseCreate, create<Handle>)
EXPORT(sparseDestroy, destroy<Handle>)
EXPORT(sparseSetStream, setStream<Handle>)
EXPORT(sparseGetStream, getStream<Handle>)
EXPORT(sparseSetPointerMode, setPointerMode<Handle>)
EXPORT(sparseGetPointerMode, getPointerMode<Handle>)
EXPORT(sparseCreateMatDescr, create<Properties>)
EXPORT(sparseDestroyMatDescr, destroy<Properties>)
EXPORT(sparseSetMatType, setProperty<&Properties::type>)
EXPORT(sparseSetMatIndexBase, setProperty<&Properties::base>)
EXPORT(sparseSetMatFillMode, setProperty<&Properties::fill>)
EXPORT(sparseSetMatDiagType, setProperty<&Properties::diagonal>)
#define EXPORT_WITH_CONST(start, end, ...) EXPORT(start##end, __VA_ARGS__) EXPORT(start##Const##end, __VA_ARGS__)
EXPORT_WITH_CONST(sparseCreate, Csr, createMatrix<byRows>)
EXPORT_WITH_CONST(sparseCreate, Csc, createMatrix<byColumns>)
EXPORT_WITH_CONST(sparseCreate, Coo, createCoordinates)
EXPORT_WITH_CONST(sparseCreate, SpVec, createSparseVector)
EXPORT_WITH_CONST(sparseCreate, DnMat, createDense)
EXPORT_WITH_CONST(sparseCreate, DnVec, createVector)
EXPORT_WITH_CONST(sparse, CsrGet, getCompressed)
EXPORT_WITH_CONST(sparse, CscGet, getCompressed)
EXPORT_WITH_CONST(sparse, CooGet, getCoordinates)
EXPORT_WITH_CONST(sparse, DnVecGet, getVector)
#define EXPORT_DESCRIPTOR(name, Kind) \
  EXPORT(sparseDestroy##name, destroy<Kind>) EXPORT(sparse##name##SetValues, setValues<Kind>) \
  EXPORT_WITH_CONST(sparse, name##GetValues, getValues<Kind>)
EXPORT_DESCRIPTOR(SpMat, Matrix) EXPORT_DESCRIPTOR(SpVec, Matrix) EXPORT_DESCRIPTOR(DnMat, Dense) EXPORT_DESCRIPTOR(DnVec, Dense)
EXPORT(sparseCsrSetPointers, setPointers) EXPORT(sparseCscSetPointers, setPointers) EXPORT(sparseCooSetPointers, setPointers)
EXPORT(sparseCsrSetStridedBatch, setBatch) EXPORT(sparseCooSetStridedBatch, setBatch)
EXPORT(sparseDnMatSetStridedBatch, setDenseBatch)
EXPORT(sparseSpMatGetSize, getSize)
EXPORT(sparseSpMatGetFormat, [](const Held<Matrix> &matrix, Format *format) { give(format, matrix->format); })
EXPORT(sparseSpMatGetIndexBase, [](const Held<Matrix> &matrix, auto *base) { give(base, matrix->base); })
EXPORT(sparseSpMatSetAttribute, setAttribute)
EXPORT(sparseSpMatGetAttribute, getAttribute)
#ifdef HIPSHIFT_EMULATE_CUDA
EXPORT(sparseGetVersion, [](Sparse, int *version) { give(version, CUSPARSE_VERSION); })
#endif
// clang-format on

} // namespace hipshift::emulator::libraries::sparse
