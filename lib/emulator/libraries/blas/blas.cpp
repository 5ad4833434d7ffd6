#include "lib/emulator/libraries/blas/blas.h"

#include <algorithm>

namespace hipshift::emulator::libraries {

char letterOf(Operation operation) {
  const bool isPlain = operation == CONSTANT(BLAS_OP_N);
  require(isPlain || operation == CONSTANT(BLAS_OP_T) || operation == CONSTANT(BLAS_OP_C), Why::InvalidEnum);
  return isPlain ? 'N' : operation == CONSTANT(BLAS_OP_T) ? 'T' : 'C';
}

char letterOf(Fill fill) {
  const bool isLower = fill == CONSTANT(BLAS_FILL_MODE_LOWER);
  require(isLower || fill == CONSTANT(BLAS_FILL_MODE_UPPER),
          fill == CONSTANT(BLAS_FILL_MODE_FULL) ? Why::InvalidValue : Why::InvalidEnum);
  return isLower ? 'L' : 'U';
}

char letterOf(Side side) {
  require(side == CONSTANT(BLAS_SIDE_LEFT) || side == CONSTANT(BLAS_SIDE_RIGHT), Why::InvalidEnum);
  return side == CONSTANT(BLAS_SIDE_LEFT) ? 'L' : 'R';
}

char letterOf(Diagonal diagonal) {
  require(diagonal == CONSTANT(BLAS_DIAG_UNIT) || diagonal == CONSTANT(BLAS_DIAG_NON_UNIT), Why::InvalidEnum);
  return diagonal == CONSTANT(BLAS_DIAG_UNIT) ? 'U' : 'N';
}

Element elementOf(ComputeType compute, Element input) {
  switch (compute) {
  case CONSTANT(BLAS_COMPUTE_16F):
  case CONSTANT(BLAS_COMPUTE_16F_PEDANTIC):
    return Element::Half;
  case CONSTANT(BLAS_COMPUTE_32F):
  case CONSTANT(BLAS_COMPUTE_32F_PEDANTIC):
  case CONSTANT(BLAS_COMPUTE_32F_FAST_16F):
  case CONSTANT(BLAS_COMPUTE_32F_FAST_16BF):
  case CONSTANT(BLAS_COMPUTE_32F_FAST_TF32):
    return isComplex(input) ? Element::ComplexFloat : Element::Float;
  case CONSTANT(BLAS_COMPUTE_64F):
  case CONSTANT(BLAS_COMPUTE_64F_PEDANTIC):
    return isComplex(input) ? Element::ComplexDouble : Element::Double;
  case CONSTANT(BLAS_COMPUTE_32I):
  case CONSTANT(BLAS_COMPUTE_32I_PEDANTIC):
    return Element::Int32;
  default:
    throw Refusal{isRocm ? Why::InvalidEnum : Why::NotSupported};
  }
}

Shape matrix(Index rows, Index columns, Index step) {
  require(rows >= 0 && columns >= 0 && step >= std::max<Index>(rows, 1));
  return {rows, columns, step};
}

Shape vector(Index length, Index increment) {
  require(length >= 0 && increment != 0);
  return Shape::line(length, increment);
}

std::string routineName() {
  const std::string_view name = Entry::current().name;
  const std::string_view rest = name.substr(name.find_first_of("SDCZ") + 1);
  return std::string(rest.substr(0, rest.find_first_of("_BS")));
}

void compute(const Context &context, const std::vector<Argument> &arguments, Index members) {
  std::vector<Operand> operands;
  for (const Argument &argument : arguments)
    if (const Operand *operand = std::get_if<Operand>(&argument))
      operands.push_back(*operand);
  const auto work = [arguments, type = operands.back().data.type, routine = routineName()](Index member) {
    std::vector<FortranArgument> plain;
    for (const Argument &argument : arguments)
      if (const Operand *operand = std::get_if<Operand>(&argument))
        plain.emplace_back(operand->shape.isEmpty() ? operand->data : operand->data[member]);
      else if (const char *letter = std::get_if<char>(&argument))
        plain.emplace_back(*letter);
      else
        plain.emplace_back(std::get<Index>(argument));
    fortran(type, routine, plain);
  };
  const bool writesNothing = std::ranges::none_of(
      operands, [](const Operand &operand) { return operand.isWritten && !operand.shape.isEmpty(); });
  submit(context.stream, operands, work, writesNothing ? std::min<Index>(members, 0) : members);
}

} // namespace hipshift::emulator::libraries
