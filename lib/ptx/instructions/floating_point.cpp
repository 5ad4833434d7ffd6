// Floating-point arithmetic, approximations and conversions.

#include "lib/ptx/instructions/forms.h"

namespace hipshift::ptx {

std::span<const Form> floatForms() {
  static constexpr Form forms[] = {
      {"add|sub|mul rn? Z=ftz? C=sat? T=f32", "=T T T", "ptx::f$_<$T>($1, $2)"},
      {"add|sub|mul rn? T=FLOAT|f16x2", "=T T T", "ptx::f$_<$T>($1, $2)"},
      {"fma|mad rn Z=ftz? C=sat? T=f32", "=T T T T", "ptx::fma<$T>($1, $2, $3)"},
      {"fma|mad rn T=FLOAT|f16x2", "=T T T T", "ptx::fma<$T>($1, $2, $3)"},
      {"div rn|full Z=ftz? T=REAL", "=T T T", "ptx::fdiv<$T>($1, $2)"},
      {"rcp rn|approx Z=ftz? T=f32", "=T T", "ptx::fdiv<$T>(1, $1)"},
      {"rcp rn T=f64", "=T T", "ptx::fdiv<$T>(1, $1)"},
      {"sqrt rn|approx Z=ftz? T=REAL", "=T T", "ptx::sqrt<$T>($1)"},
      {"add|sub|mul|div R=DIRECTED Z=ftz? C=sat? T=f32", "=T T T", "ptx::$__rounded($1, $2, ptx::$R)"},
      {"fma|mad R=DIRECTED Z=ftz? C=sat? T=f32", "=T T T T", "ptx::fma_rounded($1, $2, $3, ptx::$R)"},
      {"rcp R=DIRECTED Z=ftz? T=f32", "=T T", "ptx::div_rounded(1, $1, ptx::$R)"},
      {"sqrt R=DIRECTED Z=ftz? T=f32", "=T T", "ptx::sqrt_rounded($1, ptx::$R)"},
      {"abs|neg Z=ftz? T=REAL", "=T T", "ptx::f$_<$T>($1)"},
      {"abs|neg T=f16|f16x2", "=T T", "ptx::f$_<$T>($1)"},
      {"min|max T=f16", "=T T T", "ptx::f$_<$T>($1, $2)"},
      {"min|max Z=ftz? T=REAL", "=T T T", "ptx::f$_<$T>($1, $2)"},
      {"copysign T=REAL", "=T T T", "ptx::copysign<$T>($1, $2)"},
      {"testp P=finite|infinite|number|notanumber|normal|subnormal T=REAL", "=pred T", "ptx::is_$P<$T>($1)"},

      {"ex2|lg2|sin|cos|tanh|rsqrt approx Z=ftz? f32", "=f32 f32", "ptx::$__approx($1)"},
      {"div approx Z=ftz? f32", "=f32 f32 f32", "ptx::div_approx($1, $2)"},
      {"ex2|tanh approx T=f16", "=T T", "_Float16(ptx::$__approx($1))"},
      {"rcp approx ftz T=f64", "=T T", "ptx::ftz<$T>(ptx::fdiv<$T>(1, ptx::ftz<$T>($1)))"},
      {"rsqrt approx ftz T=f64", "=T T", "ptx::fdiv<$T>(1, ptx::sqrt<$T>(ptx::ftz<$T>($1)))"},
      {"rsqrt approx T=f64", "=T T", "ptx::fdiv<$T>(1, ptx::sqrt<$T>($1))"},

      {"cvt R=INTEGRAL Z=ftz? sat? T=ANYINT U=FLOAT", "=T U", "ptx::to_integer<$T>(ptx::$R<$U>($1))"},
      {"cvt R=INTEGRAL Z=ftz? C=sat? T=REAL U=REAL", "=T U", "ptx::$R<$U>($1)"},
      {"cvt R=DIRECTED Z=ftz? C=sat? T=FLOAT U=ANYINT|REAL", "=T U", "ptx::cvt_rounded<$T, $U>($1, ptx::$R)"},
      {"cvt rn? Z=ftz? C=sat? T=FLOAT U=ANYINT|FLOAT", "=T U", "ptx::cvt<$T, $U>($1)"},
      {"cvt rn f16x2 f32", "=f16x2 f32 f32", "ptx::to_f16x2($1, $2)"},
      {"cvt rn bf16 f32", "=b16 f32", "ptx::to_bf16($1)"},
      {"cvt rn bf16x2 f32", "=b32 f32 f32", "ptx::to_bf16x2($1, $2)"},
      {"cvt rna tf32 f32", "=b32 f32", "ptx::to_tf32($1)"},
      {"cvt f32 bf16", "=f32 b16", "ptx::from_bf16($1)"},
  };
  return forms;
}

} // namespace hipshift::ptx
