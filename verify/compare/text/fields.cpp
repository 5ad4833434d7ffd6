#include "verify/compare/text/fields.h"

#include "lib/support/text.h"

#include "lib/support/line_diff.h"
#include <cctype>

namespace hipshift::compare {
namespace {

bool isDigit(char letter) { return letter >= '0' && letter <= '9'; }

bool isWordLetter(char letter) {
  const auto byte = static_cast<unsigned char>(letter);
  return std::isalnum(byte) != 0 || letter == '_' || byte >= 0x80;
}

/// Reads past the end as NUL, so that the scanners need no bounds checks.
char at(std::string_view text, std::size_t index) { return index < text.size() ? text[index] : '\0'; }

std::size_t skipDigits(std::string_view text, std::size_t index) {
  while (isDigit(at(text, index)))
    ++index;
  return index;
}

/// Units such as GB/s are one word.
std::size_t wordLength(std::string_view text) {
  std::size_t end = 0;
  while (isWordLetter(at(text, end)) || (end > 0 && at(text, end) == '/' && at(text, end + 1) == 's'))
    ++end;
  return end;
}

/// The length of the decimal number, inf or nan that `text` starts with; 0 if there is none.
std::size_t numberLength(std::string_view text, bool signAllowed) {
  const std::size_t start = signAllowed && (at(text, 0) == '-' || at(text, 0) == '+') ? 1 : 0;
  const std::string_view word = text.substr(start, wordLength(text.substr(start)));
  if (word.size() == 3 && isOneOf(toLower(word), {"inf", "nan"}))
    return start + word.size();
  std::size_t end = skipDigits(text, start);
  if (at(text, end) == '.' && isDigit(at(text, end + 1)))
    end = skipDigits(text, end + 1);
  if (end == start)
    return 0;
  if (at(text, end) == 'e' || at(text, end) == 'E') {
    const std::size_t digits = end + (at(text, end + 1) == '-' || at(text, end + 1) == '+' ? 2 : 1);
    if (isDigit(at(text, digits)))
      end = skipDigits(text, digits);
  }
  // A unit may follow directly, as in 12ms. With more digits behind it, this is a hash or hexadecimal.
  const std::string_view suffix = text.substr(end, wordLength(text.substr(end)));
  const bool isHexadecimal = std::ranges::any_of(suffix, isDigit) || text.substr(start).starts_with("0x");
  return isHexadecimal ? 0 : end;
}

std::string_view blankOf(const Field &field) {
  if (field.isDeviceName)
    return "\n@";
  return field.isNumber || field.text.starts_with("0x") ? "\n#" : withoutApiPrefix(field.text);
}

} // namespace

bool Field::isInteger() const {
  return isNumber && text.find_first_not_of("+-0123456789") == std::string_view::npos;
}

double Field::value() const { return std::strtod(std::string(text).c_str(), nullptr); }

std::string_view withoutApiPrefix(std::string_view word) {
  for (const std::string_view prefix : {"cuda", "hip"})
    if (word.starts_with(prefix) && std::isupper(static_cast<unsigned char>(at(word, prefix.size()))) != 0)
      return word.substr(prefix.size());
  return word;
}

std::string shapeOf(const std::vector<Field> &fields) {
  std::string blanked;
  for (const Field &field : fields)
    blanked.append(blankOf(field)) += ' ';
  return blanked;
}

std::vector<Answer> answersTo(const std::vector<Field> &own, const std::vector<Field> &other) {
  std::vector<Answer> answers(own.size());
  if (own.size() == other.size()) {
    std::ranges::transform(other, answers.begin(),
                           [](const Field &field) { return Answer{field.text, field.isNumber}; });
    return answers;
  }
  const auto blanksOf = [](const std::vector<Field> &fields) {
    std::vector<std::string_view> blanks(fields.size());
    std::ranges::transform(fields, blanks.begin(), blankOf);
    return blanks;
  };
  std::vector<LineMatch> matches = matchLines(blanksOf(own), blanksOf(other));
  matches.emplace_back(own.size(), other.size());
  LineMatch next{0, 0};
  // An extra field of the other line is joined to the field before it, or at the line's start to the one
  // after it.
  const auto extend = [](Answer &answer, std::string_view more) {
    answer = {answer.text.empty() ? more
                                  : std::string_view(std::min(answer.text.begin(), more.begin()),
                                                     std::max(answer.text.end(), more.end()))};
  };
  for (const auto &[left, right] : matches) {
    if (left < own.size())
      answers[left] = {other[right].text, other[right].isNumber};
    const std::string_view gap =
        right > next.second ? std::string_view(other[next.second].text.begin(), other[right - 1].text.end())
                            : "";
    for (std::size_t index = next.first; index < left; ++index)
      answers[index] = {gap, right == next.second + 1 && other[next.second].isNumber, left > next.first + 1};
    if (left == next.first && !gap.empty() && !own.empty())
      extend(answers[left > 0 ? left - 1 : 0], gap);
    next = {left + 1, right + 1};
  }
  return answers;
}

std::vector<Field> splitFields(std::string_view line, const std::vector<std::string> &phrases) {
  std::vector<Field> fields;
  for (std::size_t index = 0; index < line.size();) {
    const std::string_view rest = line.substr(index);
    if (std::isspace(static_cast<unsigned char>(rest.front())) != 0) {
      ++index;
      continue;
    }
    const auto phrase = std::ranges::find_if(phrases, [&](const std::string &candidate) {
      return !candidate.empty() && rest.starts_with(candidate);
    });
    Field field;
    if (phrase != phrases.end()) {
      field = {.text = rest.substr(0, phrase->size()), .isDeviceName = true, .role = Role::Description};
    } else if (const std::size_t length = numberLength(rest, index == 0 || !isWordLetter(line[index - 1]))) {
      field = {.text = rest.substr(0, length), .isNumber = true};
    } else {
      field = {.text = rest.substr(0, std::max<std::size_t>(wordLength(rest), 1))};
    }
    index += field.text.size();
    fields.push_back(std::move(field));
  }
  return fields;
}

} // namespace hipshift::compare
