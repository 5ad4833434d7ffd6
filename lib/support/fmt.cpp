// fmt's functions, compiled once here. Its headers alone would compile them in every part, and its shared
// library would have to travel with the runner.
#include <fmt/format-inl.h>

#include <locale>

FMT_BEGIN_NAMESPACE
namespace detail {

template dragonbox::decimal_fp<float> dragonbox::to_decimal(float) noexcept;
template dragonbox::decimal_fp<double> dragonbox::to_decimal(double) noexcept;
template thousands_sep_result<char> thousands_sep_impl<char>(locale_ref);
template char decimal_point_impl<char>(locale_ref);

} // namespace detail

using namespace detail;
template std::locale locale_ref::get<std::locale>() const;
FMT_END_NAMESPACE
