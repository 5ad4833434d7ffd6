// Loads, stores, atomics and fences. Hints that change only speed are dropped.

#include "lib/ptx/instructions/forms.h"

namespace hipshift::ptx {

std::span<const Form> memoryForms() {
  static constexpr Form forms[] = {
      {"ld|ldu weak? S=SPACE? ca|cs|lu? nc? EVICT? PREFETCH? N=v2|v4? T=DATA", "=T []", "ptx::ld<$T>($1)"},
      {"ld global cg nc PREFETCH? N=v2|v4? T=DATA", "=T []", "ptx::ld<$T>($1)"},
      {"st weak? S=SPACE? wb|cs? EVICT? N=v2|v4? T=DATA", "[] T", "ptx::st<$T>($0, $1)"},
      {"createpolicy fractional POLICY POLICY? b64", "=b64", "0"},
      {"createpolicy fractional POLICY POLICY? b64", "=b64 f32", "0"},
      {"ld global? ca|cs|lu? nc? EVICT? L2::cache_hint PREFETCH? N=v2|v4? T=DATA", "=T [] b64",
       "ptx::ld<$T>($1)"},
      {"st global? wb|cs? EVICT? L2::cache_hint N=v2|v4? T=DATA", "[] T b64", "ptx::st<$T>($0, $1)"},
      // Programs bypass the first-level cache in order to see, or be seen by, other blocks.
      {"ld volatile|cg|cv S=SPACE? PREFETCH? N=v2|v4? T=DATA", "=T []", "ptx::ld_volatile<$T>($1)"},
      {"st volatile|cg|wt S=SPACE? N=v2|v4? T=DATA", "[] T", "ptx::st_volatile<$T>($0, $1)"},
      {"ld O=relaxed|acquire P=SCOPE S=SPACE? EVICT? PREFETCH? T=DATA", "=T []",
       "ptx::ld_atomic<$T, ptx::$O, ptx::$P>($1)"},
      {"st O=relaxed|release P=SCOPE S=SPACE? EVICT? T=DATA", "[] T",
       "ptx::st_atomic<$T, ptx::$O, ptx::$P>($0, $1)"},
      {"prefetch|prefetchu global? L1|L2|L2::evict_last|L2::evict_normal", "[]", "ptx::prefetch($0)"},

      {"cp async ca|cg shared|shared::cta global PREFETCH?", "[shared] [] u32", "ptx::cp_async($0, $1, $2)"},
      {"cp async ca|cg shared|shared::cta global PREFETCH?", "[shared] [] u32 u32",
       "ptx::cp_async($0, $1, $2, $3)"},
      {"cp async ca|cg shared|shared::cta global L2::cache_hint PREFETCH?", "[shared] [] u32 b64",
       "(void($3), ptx::cp_async($0, $1, $2))"},
      {"cp async commit_group|wait_all", "", "ptx::cp_async_done()"},
      {"cp async wait_group", "u32", "ptx::cp_async_done()"},

      {"atom O=ORDER?relaxed P=SCOPE?gpu S=SPACE? F=add|min|max|and|or|xor|exch|inc|dec T=WORD|b32|b64",
       "=T [] T", "ptx::atom_$F<$T, ptx::$O, ptx::$P>($1, $2)"},
      {"atom O=ORDER?relaxed P=SCOPE?gpu S=SPACE? add T=REAL", "=T [] T",
       "ptx::atom_add<$T, ptx::$O, ptx::$P>($1, $2)"},
      {"atom O=ORDER?relaxed P=SCOPE?gpu S=SPACE? cas T=BITS", "=T [] T T",
       "ptx::atom_cas<$T, ptx::$O, ptx::$P>($1, $2, $3)"},
      {"red O=ORDER?relaxed P=SCOPE?gpu S=SPACE? F=add|min|max|and|or|xor|inc|dec T=WORD|b32|b64", "[] T",
       "ptx::atom_$F<$T, ptx::$O, ptx::$P>($0, $1)"},
      {"red O=ORDER?relaxed P=SCOPE?gpu S=SPACE? add T=REAL", "[] T",
       "ptx::atom_add<$T, ptx::$O, ptx::$P>($0, $1)"},

      {"membar|fence sc|acq_rel|acquire|release? cta", "", "__threadfence_block()"},
      {"membar|fence sc|acq_rel|acquire|release? gl|gpu", "", "__threadfence()"},
      {"membar|fence sc|acq_rel|acquire|release? sys", "", "__threadfence_system()"},

      {"cvta to? global u64", "=u64 u64", "$1"},
      {"cvta to shared|shared::cta u64", "=u64 u64", "ptx::shared_offset($1)"},
      {"cvta shared|shared::cta u64", "=u64 u64", "uint64_t(ptx::in_shared($1))"},
      {"isspacep shared|shared::cta", "=pred u64", "ptx::is_shared($1)"},
  };
  return forms;
}

} // namespace hipshift::ptx
