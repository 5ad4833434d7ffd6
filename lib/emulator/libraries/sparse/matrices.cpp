#include "lib/emulator/libraries/sparse/matrices.h"

#include <algorithm>
#include <fmt/format.h>

namespace hipshift::emulator::libraries::sparse {

Matrix Matrix::ofRows(Index rows, Index columns, Index count, const Data &values, const int *offsets,
                      const int *indices, int base) {
  require(rows >= 0 && columns >= 0 && count >= 0);
  Matrix matrix;
  std::tie(matrix.rows, matrix.columns, matrix.count, matrix.base) = std::tie(rows, columns, count, base);
  std::tie(matrix.major, matrix.minor, matrix.values) = std::tuple(Array(offsets), Array(indices), values);
  return matrix;
}

std::vector<Operand> Matrix::with(std::vector<Operand> others, bool writesValues, bool writesPattern) const {
  const Index majors = format == byPlaces ? count : (format == byRows ? rows : columns) + 1;
  others.push_back({"the offsets or rows", major, {majors}, writesPattern});
  others.push_back({"the indices", minor, {count}, writesPattern});
  others.push_back({"the values", values, {values.start != nullptr ? count : 0}, writesValues});
  return others;
}

Cells Matrix::cells(Operation operation, Index member) const {
  const Data majors = major[member];
  const Data minors = minor[member];
  const Data numbers = values[member];
  Cells found;
  const auto add = [&](Index outer, Index place) {
    Cell cell{outer, minors.whole(place) - base, values.start != nullptr ? numbers.get(place) : Number{},
              place};
    if (format == byColumns)
      std::swap(cell.row, cell.column);
    if (cell.row < 0 || cell.row >= rows || cell.column < 0 || cell.column >= columns)
      fault(fmt::format("element {} of a sparse matrix of {} by {} is at ({}, {}), counted from 0", place,
                        rows, columns, cell.row, cell.column));
    if (operation != plain)
      cell = {cell.column, cell.row, cell.value.conjugated(operation != CONSTANT(SPARSE_OPERATION_TRANSPOSE)),
              place};
    found.push_back(cell);
  };
  found.reserve(count);
  for (Index place = 0; place < count && format == byPlaces; ++place)
    add(majors.whole(place) - base, place);
  for (Index outer = 0; format != byPlaces && outer < (format == byRows ? rows : columns); ++outer) {
    const Index first = majors.whole(outer) - base;
    const Index end = majors.whole(outer + 1) - base;
    if (first < 0 || end < first || end > count)
      fault(fmt::format("offsets {} and {} of a sparse matrix with {} elements are {} and {}, counted from 0",
                        outer, outer + 1, count, first, end));
    for (Index place = first; place < end; ++place)
      add(outer, place);
  }
  return found;
}

void Matrix::store(Cells cells) const {
  for (Cell &cell : cells)
    if (format == byColumns)
      std::swap(cell.row, cell.column);
  std::ranges::stable_sort(cells, {}, [](const Cell &cell) { return std::pair(cell.row, cell.column); });
  if (std::ssize(cells) > count && minor.start != nullptr)
    fault(fmt::format("a sparse result has {} elements, and its arrays are for {}", cells.size(), count));
  for (Index place = 0; place < std::ssize(cells) && minor.start != nullptr; ++place) {
    minor.setWhole(place, cells[place].column + base);
    if (values.start != nullptr)
      values.set(place, cells[place].value);
    if (format == byPlaces)
      major.setWhole(place, cells[place].row + base);
  }
  for (Index outer = 0; format != byPlaces && outer <= (format == byRows ? rows : columns); ++outer)
    major.setWhole(outer, std::ranges::lower_bound(cells, outer, {}, &Cell::row) - cells.begin() + base);
}

Dense Dense::after(Operation operation) const {
  Dense result = *this;
  if (operation != plain) {
    std::swap(result.rows, result.columns);
    result.isByRows = !isByRows;
    result.isConjugated = operation != CONSTANT(SPARSE_OPERATION_TRANSPOSE);
  }
  return result;
}

Dense Dense::member(Index number) const {
  Dense result = *this;
  result.values = values[number];
  return result;
}

Dense Dense::sized(Index wantedRows, Index wantedColumns) const {
  requireOnNvidia(rows == wantedRows && columns == wantedColumns);
  Dense result = *this;
  result.rows = wantedRows;
  result.columns = wantedColumns;
  return result;
}

void merge(Cells &cells) {
  const auto placeOf = [](const Cell &cell) { return std::pair(cell.row, cell.column); };
  std::ranges::stable_sort(cells, {}, placeOf);
  Cells merged;
  for (const Cell &cell : cells)
    if (!merged.empty() && placeOf(merged.back()) == placeOf(cell))
      merged.back().value = merged.back().value + cell.value;
    else
      merged.push_back(cell);
  cells = std::move(merged);
}

} // namespace hipshift::emulator::libraries::sparse
