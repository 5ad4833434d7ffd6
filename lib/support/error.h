#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <string>

namespace hipshift {

/// The exit statuses of every command but `run`, which passes on its program's.
enum class Status { Success = 0, NeedsAttention = 1, BadInput = 2, Inconclusive = 3 };

/// A failure that ends the command. Its message names the cause in the user's terms.
class Error : public std::runtime_error {
public:
  Error(Status status, fmt::string_view format, fmt::format_args arguments);
  [[nodiscard]] Status status() const { return status_; }

private:
  Status status_;
};

template <class... Args> Error badInput(fmt::format_string<Args...> format, Args &&...args) {
  return {Status::BadInput, format.get(), fmt::make_format_args(args...)};
}

template <class... Args> Error inconclusive(fmt::format_string<Args...> format, Args &&...args) {
  return {Status::Inconclusive, format.get(), fmt::make_format_args(args...)};
}

/// Runs a program's `main`, and turns whatever it throws into a message and an exit status.
int guardedMain(const char *program, int (*body)(int, char **), int argc, char **argv);

} // namespace hipshift
