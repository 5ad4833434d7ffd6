#include "../forms.h"

#define COMPARE(relation, type, T) FORM("setp." relation type, ".reg .pred p; setp." relation type " p, %1, %2; selp.u32 %0, 1, 0, p;", I32, T, T, N)
#define ARITHMETIC(t, T) \
  BINARY("add" t, T) BINARY("sub" t, T) BINARY("mul.lo" t, T) BINARY("mul.hi" t, T) TERNARY("mad.lo" t, T) TERNARY("mad.hi" t, T) \
  BINARY("div" t, T) BINARY("rem" t, T) BINARY("min" t, T) BINARY("max" t, T) TERNARY("sad" t, T) TWO("shr" t, T, T, N) \
  COMPARE("eq", t, T) COMPARE("ne", t, T) COMPARE("lt", t, T) COMPARE("le", t, T) COMPARE("gt", t, T) COMPARE("ge", t, T) \
  TWO("set.lt.u32" t, I32, T, T) TWO("set.ge.f32" t, F32, T, T)
#define SIZED(n, T) \
  ARITHMETIC(".u" n, T) ARITHMETIC(".s" n, T) UNARY("abs.s" n, T) UNARY("neg.s" n, T) BINARY("and.b" n, T) BINARY("or.b" n, T) \
  BINARY("xor.b" n, T) UNARY("not.b" n, T) UNARY("cnot.b" n, T) TWO("shl.b" n, T, T, N) TWO("shr.b" n, T, T, N) \
  THREE("slct.b" n ".s32", T, T, T, I32) COMPARE("lo", ".u" n, T) COMPARE("hs", ".u" n, T)
#define WIDE(t, D, T) TWO("mul.wide" t, D, T, T) THREE("mad.wide" t, D, T, T, D)
// PTX restricts positions and lengths to 255.
#define BOUNDS ".reg .b32 at, bits; and.b32 at, %3, 255; and.b32 bits, %4, 255;"
#define FIELDS(t, T) ONE("bfind" t, I32, T) ONE("bfind.shiftamt" t, I32, T) FORM("bfe" t, BOUNDS "bfe" t " %0, %1, at, bits;", T, T, N, N)
#define CARRIES(first, second, t, T) FORM(first t " " second, first t " %0, %1, %2;" second t " %0, %3, %1;", T, T, T, T)
#define LONG(n, T) \
  FIELDS(".u" n, T) FIELDS(".s" n, T) ONE("popc.b" n, I32, T) ONE("clz.b" n, I32, T) UNARY("brev.b" n, T) \
  FORM("bfi.b" n, BOUNDS "bfi.b" n " %0, %1, %2, at, bits;", T, T, T, N) \
  CARRIES("add.cc", "addc", ".u" n, T) CARRIES("sub.cc", "subc", ".s" n, T) CARRIES("add.cc", "subc", ".u" n, T) CARRIES("sub.cc", "addc", ".u" n, T) \
  FORM("mad.cc.u" n, "mad.lo.cc.u" n " %0, %1, %2, %3; madc.hi.cc.u" n " %0, %1, %2, %0; addc.u" n " %0, %0, %0;", T, T, T, T) \
  FORM("mad.cc.s" n, "mad.hi.cc.s" n " %0, %1, %2, %3; madc.lo.s" n " %0, %1, %2, %0;", T, T, T, T) \
  FORM("subc.cc.u" n, "sub.cc.u" n " %0, %1, %2; subc.cc.u" n " %0, %3, %2; subc.u" n " %0, %0, %1;", T, T, T, T)
#define SIGNS(X, ...) X(".u32", __VA_ARGS__) X(".s32", __VA_ARGS__)
#define WORDS(t, T) \
  BINARY("mul24.lo" t, T) BINARY("mul24.hi" t, T) TERNARY("mad24.lo" t, T) TERNARY("mad24.hi" t, T) \
  TERNARY("dp4a.u32" t, T) TERNARY("dp4a.s32" t, T) TERNARY("dp2a.lo.s32" t, T) TERNARY("dp2a.hi.u32" t, T) \
  TWO("szext.wrap" t, T, T, N) TWO("szext.clamp" t, T, T, N)
#define LOGIC(table) FORM("lop3 " table, "lop3.b32 %0, %1, %2, %3, " table ";", I32, I32, I32, I32)
#define SIMD(t, op) TERNARY(op t t t, I32) TERNARY(op t t t ".sat", I32) TERNARY(op t t t ".add", I32)
#define SIMDS(op) SIGNS(SIMD, op "2") SIGNS(SIMD, op "4")
#define VIDEO(op) BINARY(op ".u32.u32.u32", I32) BINARY(op ".s32.s32.s32", I32) BINARY(op ".s32.s32.s32.sat", I32) TERNARY(op ".u32.u32.u32.add", I32) \
  FORM(op ".s32 parts", op ".s32.s32.u32.max %0, %1.b2, %2.h1, %3;", I32, I32, I32, I32)

__host__ __device__ void forms(Sheet sheet) {
  SIZED("16", I16) SIZED("32", I32) SIZED("64", I64) LONG("32", I32) LONG("64", I64) SIGNS(WORDS, I32)
  WIDE(".u16", I32, I16) WIDE(".s16", I32, I16) WIDE(".u32", I64, I32) WIDE(".s32", I64, I32)
  BINARY("add.sat.s32", I32) BINARY("sub.sat.s32", I32) TERNARY("mad.hi.sat.s32", I32) TERNARY("mad24.hi.sat.s32", I32)
  BINARY("add.u16x2", I32) BINARY("min.s16x2", I32) BINARY("max.u16x2", I32) BINARY("min.relu.s16x2", I32) BINARY("max.relu.s32", I32)
  THREE("shf.l.wrap.b32", I32, I32, I32, N) THREE("shf.l.clamp.b32", I32, I32, I32, N)
  THREE("shf.r.wrap.b32", I32, I32, I32, N) THREE("shf.r.clamp.b32", I32, I32, I32, N)
  BINARY("bmsk.wrap.b32", N) BINARY("bmsk.clamp.b32", N)
  FORM("fns.b32", ".reg .b32 base, step; and.b32 base, %2, 31; and.b32 step, %3, 15; sub.s32 step, step, 7; fns.b32 %0, %1, base, step;", I32, I32, N, N)
  TERNARY("prmt.b32", I32) TERNARY("prmt.b32.f4e", I32) TERNARY("prmt.b32.b4e", I32) TERNARY("prmt.b32.rc8", I32)
  TERNARY("prmt.b32.ecl", I32) TERNARY("prmt.b32.ecr", I32) TERNARY("prmt.b32.rc16", I32)
  LOGIC("0x1A") LOGIC("0x96") LOGIC("0xE8") LOGIC("0x01")
  FORM("setp p|q", ".reg .pred p, q, c; setp.lt.s32 c, %3, 0; setp.gt.xor.s32 p|q, %1, %2, !c; selp.u32 %0, 1, 0, p; @!q add.u32 %0, %0, 2;", I32, I32, I32, I32)
  FORM("predicates", ".reg .pred p, q; setp.lt.s32 p, %1, 0; setp.lt.s32 q, %2, 0; xor.pred p, p, q; not.pred p, p; set.ne.or.s32.u32 %0, %3, %3, p;", I32, I32, I32, I32)
  FORM("mov packs", ".reg .b16 a, b, c, d; mov.b64 {a, b, c, d}, %1; mov.b64 %0, {d, a, c, b};", I64, I64, N, N)
  SIMDS("vadd") SIMDS("vsub") SIMDS("vabsdiff") SIMDS("vmin") SIMDS("vmax") SIMDS("vavrg")
  TERNARY("vset2.s32.s32.lt", I32) TERNARY("vset4.u32.u32.ge", I32) TERNARY("vset4.s32.u32.ne.add", I32)
  FORM("vadd4 parts", "vadd4.s32.s32.u32.sat %0.b20, %1.b0426, %2.b7531, %3;", I32, I32, I32, I32)
  VIDEO("vadd") VIDEO("vsub") VIDEO("vabsdiff") VIDEO("vmin") VIDEO("vmax") BINARY("vsub.u32.u32.u32.sat", I32)
  BINARY("vset.s32.u32.lt", I32) THREE("vshl.u32.u32.u32.clamp.add", I32, I32, N, I32) THREE("vshr.u32.u32.u32.clamp.add", I32, I32, N, I32)
  TWO("vshr.s32.s32.u32.wrap", I32, I32, N)
}

int main(int count, char **arguments) { return printHashes(count, arguments); }
