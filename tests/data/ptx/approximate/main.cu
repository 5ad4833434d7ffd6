// With no argument, prints a sample of each form's results. Given a file of those from a GPU, checks its own against
// them. A name ends in the error that PTX or CUDA documents, relative and absolute, as powers of two.
#include "../forms.h"

#include <fstream>
#include <iostream>

#define APPROXIMATE(op, T, error) FORM(op " " error, op " %0, %1;", T, T, N, N)
#define BOTH(op, T, error) APPROXIMATE(op ".f32", T, error) APPROXIMATE(op ".ftz.f32", T, error)
#define DIVIDE(op) FORM(op " -22 -148", op " %0, %1, %2;", F32, F32, F32, N)
#define LIBRARY(function, T, error) CALL(#function " " error, T, function(sheet.in<T>(0)))

__host__ __device__ void forms(Sheet sheet) {
  BOTH("rcp.approx", F32, "-23 -149") BOTH("sqrt.approx", F32, "-23 -149") BOTH("rsqrt.approx", F32, "-22.9 -149")
  BOTH("sin.approx", Angle, "-999 -20.5") BOTH("cos.approx", Angle, "-999 -20.5") BOTH("lg2.approx", F32, "-22 -22")
  BOTH("ex2.approx", F32, "-22 -148") APPROXIMATE("tanh.approx.f32", F32, "-11 -149")
  DIVIDE("div.approx.f32") DIVIDE("div.approx.ftz.f32") DIVIDE("div.full.f32") DIVIDE("div.full.ftz.f32")
  APPROXIMATE("rcp.approx.ftz.f64", F64, "-19 -1074") APPROXIMATE("rsqrt.approx.ftz.f64", F64, "-19 -1074") APPROXIMATE("rsqrt.approx.f64", F64, "-52 -1074")
  APPROXIMATE("ex2.approx.f16", F16, "-9.9 -24") APPROXIMATE("tanh.approx.f16", F16, "-999 -10.987")
  APPROXIMATE("ex2.approx.ftz.bf16", BF16, "-7 -133") APPROXIMATE("tanh.approx.bf16", BF16, "-999 -8")
  LIBRARY(expf, F32, "-22 -148") LIBRARY(logf, F32, "-23 -149") LIBRARY(sinf, F32, "-22 -148") LIBRARY(tanf, F32, "-21 -147") LIBRARY(cbrtf, F32, "-23 -149")
  LIBRARY(atanf, F32, "-22 -148") LIBRARY(erff, F32, "-22 -148") LIBRARY(exp, F64, "-52 -1074") LIBRARY(log, F64, "-52 -1074")
  LIBRARY(cos, F64, "-51 -1073") LIBRARY(tanh, F64, "-52 -1074") LIBRARY(acos, F64, "-51 -1073") LIBRARY(cbrt, F64, "-52 -1074")
}

int fractionBits(Pool pool) { return pool == F64 ? 52 : pool == F16 ? 10 : pool == BF16 ? 7 : 23; }

double numberOf(Bits bits, Pool pool) {
  const int exponentBits = pool == F64 ? 11 : pool == F16 ? 5 : 8, top = (1 << exponentBits) - 1;
  const int exponent = bits >> fractionBits(pool) & top;
  const double fraction = ldexp(bits & ((1ull << fractionBits(pool)) - 1), -fractionBits(pool));
  const double size = exponent == top ? (fraction ? NAN : INFINITY) : ldexp(fraction + (exponent > 0), std::max(exponent, 1) - top / 2);
  return bits >> (fractionBits(pool) + exponentBits) ? -size : size;
}

int main(int count, char **arguments) {
  const Results results;
  std::ifstream answers(count > 1 ? arguments[1] : "");
  int wrong = 0;
  for (size_t form = 0; form < results.names.size(); ++form) {
    const auto &[name, pool] = results.names[form];
    std::string op;
    double relative = 0, absolute = 0;
    if (count == 1) std::cout << name << std::hex;
    else answers >> op >> relative >> absolute;
    // Each edge of the first operand twice, and then random cases.
    for (int sample = 0; sample < 256; ++sample) {
      const Bits own = results.values[form * cases + (sample < 64 ? sample % 32 + (sample * 7 + sample / 32) % 32 * 32 : edgeCases + sample)];
      Bits theirs = 0;
      if (count == 1) { std::cout << ' ' << own; continue; }
      answers >> std::hex >> theirs;
      // The result here is itself rounded.
      const double a = numberOf(own, pool), b = numberOf(theirs, pool);
      const double allowed = fabs(b) * (exp2(relative) + exp2(-fractionBits(pool) - 1)) + exp2(absolute);
      if (!answers || name.rfind(op + " ", 0) != 0 || !(std::isfinite(b) ? fabs(a - b) <= allowed : a == b || (a != a && b != b)))
        printf("%s, sample %d: %a against %a\n", name.c_str(), sample, a, b), ++wrong;
    }
    if (count == 1) std::cout << '\n';
  }
  if (count > 1) printf("%d results are outside their bounds\n", wrong);
  return wrong > 0;
}
