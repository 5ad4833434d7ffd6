// Barriers, shuffles, votes, and the registers that tell a thread where it is.

#include "lib/ptx/instructions/forms.h"
#include "lib/support/text.h"

namespace hipshift::ptx {

std::span<const Form> threadForms() {
  static constexpr Form forms[] = {
      // With no thread count the whole block takes part, so the barrier's number does not matter.
      {"bar|barrier cta? sync aligned?", "u32", "__syncthreads()"},
      {"bar|barrier cta? F=sync|arrive aligned?", "u32 u32", "ptx::named_barrier_$F($0, $1)"},
      {"bar|barrier cta? red popc aligned? u32", "=u32 u32 pred", "__syncthreads_count($2)"},
      {"bar|barrier cta? red B=and|or aligned? pred", "=pred u32 pred", "__syncthreads_$B($2)"},
      {"bar warp sync", "b32", "hipshift::syncwarp($0)"},

      {"mbarrier init S=shared|shared::cta? b64", "[] u32", "ptx::mbarrier_init($0, $1)"},
      {"mbarrier inval S=shared|shared::cta? b64", "[]", "void($0)"},
      {"mbarrier arrive release? cta? S=shared|shared::cta? b64", "=b64 []", "ptx::mbarrier($1).arrive()"},
      {"mbarrier arrive noComplete? release? cta? S=shared|shared::cta? b64", "=b64 [] u32",
       "ptx::mbarrier($1).arrive($2)"},
      {"mbarrier arrive_drop release? cta? S=shared|shared::cta? b64", "=b64 []",
       "ptx::mbarrier($1).arrive(1, true)"},
      {"mbarrier arrive_drop noComplete? release? cta? S=shared|shared::cta? b64", "=b64 [] u32",
       "ptx::mbarrier($1).arrive($2, true)"},
      {"mbarrier test_wait|try_wait acquire? cta? S=shared|shared::cta? b64", "=pred [] b64",
       "ptx::mbarrier($1).has_ended($2 >> 63)"},
      {"mbarrier test_wait|try_wait parity acquire? cta? S=shared|shared::cta? b64", "=pred [] u32",
       "ptx::mbarrier($1).has_ended($2 & 1)"},
      {"mbarrier try_wait parity acquire? cta? S=shared|shared::cta? b64", "=pred [] u32 u32",
       "(void($3), ptx::mbarrier($1).has_ended($2 & 1))"},
      {"mbarrier pending_count b64", "=u32 b64", "uint32_t($1)"},
      {"cp async mbarrier arrive S=shared|shared::cta? b64", "[]", "void($0)"},
      {"cp async mbarrier arrive noinc S=shared|shared::cta? b64", "[]", "ptx::mbarrier($0).arrive()"},

      {"shfl sync M=up|down|bfly|idx b32", "=b32 b32 b32 b32 b32", "ptx::shfl($1, ptx::lane_$M($2, $3), $4)",
       "ptx::lane_$M($2, $3) >= 0"},
      {"shfl M=up|down|bfly|idx b32", "=b32 b32 b32 b32", "ptx::shfl($1, ptx::lane_$M($2, $3), ~0u)",
       "ptx::lane_$M($2, $3) >= 0"},
      {"vote sync M=all|any|uni pred", "=pred pred b32", "hipshift::$M_sync($2, $1)"},
      {"vote sync ballot b32", "=b32 pred b32", "hipshift::ballot_sync($2, $1)"},
      {"vote M=all|any|uni pred", "=pred pred", "hipshift::$M_sync(~0u, $1)"},
      {"vote ballot b32", "=b32 pred", "hipshift::ballot_sync(~0u, $1)"},
      {"activemask b32", "=b32", "hipshift::activemask()"},
      {"match any sync T=b32|b64", "=b32 T b32", "ptx::match_any<$T>($1, $2)"},
      {"match all sync T=b32|b64", "=b32 T b32", "ptx::match_all<$T>($1, $2)",
       "ptx::match_all<$T>($1, $2) != 0"},
      {"redux sync F=add|min|max|and|or|xor T=u32|s32|b32", "=T T b32", "ptx::redux_$F<$T>($1, $2)"},

      {"nanosleep u32", "u32", "ptx::nanosleep($0)"},
      {"trap", "", "__builtin_trap()"},
  };
  return forms;
}

std::optional<std::string> specialRegister(std::string_view name) {
  static const std::map<std::string_view, std::string> registers = {
      {"%laneid", "hipshift::lane_id()"},     {"%smid", "__smid()"},
      {"%warpid", "ptx::warpid()"},           {"%lanemask_eq", "ptx::lanemask_eq()"},
      {"%lanemask_lt", "ptx::lanemask_lt()"}, {"%lanemask_le", "ptx::lanemask_le()"},
      {"%lanemask_gt", "ptx::lanemask_gt()"}, {"%lanemask_ge", "ptx::lanemask_ge()"},
      {"%clock", "uint32_t(clock64())"},      {"%clock64", "clock64()"},
      {"%globaltimer", "ptx::globaltimer()"}, {"WARP_SZ", "hipshift::warp_size"},
  };
  static const std::map<std::string_view, std::string> triples = {
      {"%tid", "threadIdx"}, {"%ntid", "blockDim"}, {"%ctaid", "blockIdx"}, {"%nctaid", "gridDim"}};
  if (const auto found = registers.find(name); found != registers.end())
    return found->second;
  const std::size_t dot = std::min(name.find('.'), name.size());
  const auto found = triples.find(name.substr(0, dot));
  if (found == triples.end() || !isOneOf(name.substr(dot), {".x", ".y", ".z"}))
    return std::nullopt;
  return found->second + std::string(name.substr(dot));
}

} // namespace hipshift::ptx
