// Moves, integer arithmetic, carry chains, bit operations and comparisons.

#include "lib/ptx/instructions/forms.h"

namespace hipshift::ptx {

std::span<const Form> integerForms() {
  static constexpr Form forms[] = {
      {"mov T=VALUE|pred", "=T T", "$1"},
      {"mov b64", "=b64 b32*2", "ptx::as<uint64_t>($1)"},
      {"mov b64", "=b64 b16*4", "ptx::as<uint64_t>($1)"},
      {"mov b32", "=b32 b16*2", "ptx::as<uint32_t>($1)"},
      {"mov b32", "=b32 b8*4", "ptx::as<uint32_t>($1)"},
      {"mov b64", "=b32*2 b64", "ptx::split<uint32_t, uint64_t>($1)"},
      {"mov b64", "=b16*4 b64", "ptx::split<uint16_t, uint64_t>($1)"},
      {"mov b32", "=b16*2 b32", "ptx::split<uint16_t, uint32_t>($1)"},
      {"mov b32", "=b8*4 b32", "ptx::split<uint8_t, uint32_t>($1)"},
      {"cvt T=ANYINT U=ANYINT", "=T U", "ptx::cvt<$T, $U>($1)"},
      {"cvt sat T=ANYINT U=ANYINT", "=T U", "ptx::cvt_sat<$T, $U>($1)"},

      {"add|sub|div|rem|min|max T=INT", "=T T T", "ptx::$_<$T>($1, $2)"},
      {"add|sub sat s32", "=s32 s32 s32", "ptx::$__sat($1, $2)"},
      {"abs|neg T=SIGNED", "=T T", "ptx::$_<$T>($1)"},
      {"mul H=lo|hi T=INT", "=T T T", "ptx::mul_$H<$T>($1, $2)"},
      {"mad H=lo|hi T=INT", "=T T T T", "ptx::mad_$H<$T>($1, $2, $3)"},
      {"mul wide T=u16|s16|u32|s32", "=W T T", "ptx::mul_wide<$W, $T>($1, $2)"},
      {"mad wide T=u16|s16|u32|s32", "=W T T W", "ptx::mad_wide<$W, $T>($1, $2, $3)"},
      {"mul24 H=lo|hi T=I32", "=T T T", "ptx::mul24_$H<$T>($1, $2)"},
      {"mad24 H=lo|hi T=I32", "=T T T T", "ptx::add<$T>(ptx::mul24_$H<$T>($1, $2), $3)"},
      {"sad T=INT", "=T T T T", "ptx::sad<$T>($1, $2, $3)"},
      {"dp4a T=I32 U=I32", "=u32 T U u32", "ptx::dp4a<$T, $U>($1, $2, $3)"},
      {"dp2a H=lo|hi T=I32 U=I32", "=u32 T U u32", "ptx::dp2a_$H<$T, $U>($1, $2, $3)"},
      {"vabsdiff T=I32 U=I32 V=I32", "=T U V", "ptx::vabsdiff<$U, $V>($1, $2)"},
      {"vabsdiff T=I32 U=I32 V=I32 add", "=T U V T", "ptx::add<$T>(ptx::vabsdiff<$U, $V>($1, $2), $3)"},
      {"vshl u32 u32 u32 M=wrap|clamp add", "=u32 u32 u32 u32",
       "ptx::add<uint32_t>(ptx::shl<uint32_t>($1, ptx::$M($2)), $3)"},
      {"vshr u32 u32 u32 M=wrap|clamp add", "=u32 u32 u32 u32",
       "ptx::add<uint32_t>(ptx::shr<uint32_t>($1, ptx::$M($2)), $3)"},
      {"PACKED T=I32 U=I32 V=I32", "=T U V T", "ptx::each_part<ptx::$_, $U, $V>($1, $2)"},
      {"PACKED T=I32 U=I32 V=I32 sat", "=T U V T", "ptx::each_part_sat<ptx::$_, $T, $U, $V>($1, $2)"},
      {"PACKED T=I32 U=I32 V=I32 add", "=T U V T", "ptx::sum_of_parts<ptx::$_, $U, $V>($1, $2, $3)"},

      {"add|sub|addc|subc cc T=WORD", "=T T T", "ptx::$__cc<$T>($1, $2, $c)"},
      {"addc|subc T=WORD", "=T T T", "ptx::$_<$T>($1, $2, $c)"},
      {"mad H=lo|hi cc T=WORD", "=T T T T", "ptx::add_cc<$T>(ptx::mul_$H<$T>($1, $2), $3, $c)"},
      {"madc H=lo|hi cc T=WORD", "=T T T T", "ptx::addc_cc<$T>(ptx::mul_$H<$T>($1, $2), $3, $c)"},
      {"madc H=lo|hi T=WORD", "=T T T T", "ptx::addc<$T>(ptx::mul_$H<$T>($1, $2), $3, $c)"},

      {"and|or|xor T=BITS|pred", "=T T T", "ptx::bit_$_<$T>($1, $2)"},
      {"not T=BITS", "=T T", "ptx::bit_not<$T>($1)"},
      {"not pred", "=pred pred", "!$1"},
      {"cnot T=BITS", "=T T", "ptx::eq<$T>($1, 0)"},
      {"lop3 b32", "=b32 b32 b32 b32 b32", "ptx::lop3($1, $2, $3, $4)"},
      {"shl|shr T=BITS|INT", "=T T u32", "ptx::$_<$T>($1, $2)"},
      {"shf D=l|r M=wrap|clamp b32", "=b32 b32 b32 u32", "ptx::shf_$D($1, $2, ptx::$M($3))"},
      {"popc|clz T=b32|b64", "=u32 T", "ptx::$_<$T>($1)"},
      {"brev T=b32|b64", "=T T", "ptx::brev<$T>($1)"},
      {"bfind T=WORD", "=u32 T", "ptx::bfind<$T>($1)"},
      {"bfind shiftamt T=WORD", "=u32 T", "ptx::bfind_shiftamt<$T>($1)"},
      {"bfe T=WORD", "=T T u32 u32", "ptx::bfe<$T>($1, $2, $3)"},
      {"bfi T=b32|b64", "=T T T u32 u32", "ptx::bfi<$T>($1, $2, $3, $4)"},
      {"bmsk M=wrap|clamp b32", "=b32 u32 u32", "ptx::bmsk(ptx::$M($1), ptx::$M($2))"},
      {"szext M=wrap|clamp T=I32", "=T T u32", "ptx::bfe<$T>($1, 0, ptx::$M($2))"},
      {"prmt b32", "=b32 b32 b32 b32", "ptx::prmt($1, $2, $3)"},
      {"prmt b32 M=f4e|b4e|rc8|ecl|ecr|rc16", "=b32 b32 b32 b32", "ptx::prmt($1, $2, ptx::$M($3))"},

      {"setp O=COMPARE Z=ftz? T=VALUE|f16", "=pred T T", "ptx::$O<$T>($1, $2)", "!ptx::$O<$T>($1, $2)"},
      {"setp O=COMPARE B=and|or|xor Z=ftz? T=VALUE|f16", "=pred T T pred",
       "ptx::bit_$B<bool>(ptx::$O<$T>($1, $2), $3)", "ptx::bit_$B<bool>(!ptx::$O<$T>($1, $2), $3)"},
      {"set O=COMPARE Z=ftz? U=u32|s32|f32 T=VALUE", "=U T T", "ptx::set<$U>(ptx::$O<$T>($1, $2))"},
      {"set O=COMPARE B=and|or|xor Z=ftz? U=u32|s32|f32 T=VALUE", "=U T T pred",
       "ptx::set<$U>(ptx::bit_$B<bool>(ptx::$O<$T>($1, $2), $3))"},
      {"selp T=VALUE", "=T T T pred", "ptx::selp<$T>($1, $2, $3)"},
      {"slct T=VALUE U=s32|f32", "=T T T U", "ptx::selp<$T>($1, $2, ptx::ge<$U>($3, 0))"},
  };
  return forms;
}

} // namespace hipshift::ptx
