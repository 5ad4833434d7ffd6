#include "verify/compare/data/text_files.h"

#include "lib/support/byte_order_mark.h"
#include "lib/support/text.h"

#include "verify/compare/text/roles.h"
#include <cmath>
#include <span>

namespace hipshift::compare {
namespace {

/// A batch ends after so many lines, and a piece of a line after so many gaps between values. Neither goes
/// by bytes, which would cut the two sides in different places.
constexpr std::size_t batchLines = 256;
constexpr std::size_t pieceGaps = 512;
constexpr std::size_t longestPiece = std::size_t{32} << 10;
constexpr std::size_t shownLetters = 60;

bool isGap(char letter) { return letter == ' ' || letter == '\t' || letter == ',' || letter == ';'; }

/// A line, or a part of a very long one.
struct Piece {
  std::string text;
  std::uint64_t line = 0;
  /// How many cells of the line came before.
  std::size_t cells = 0;
  bool operator==(const Piece &other) const { return text == other.text; }
};

/// Counts the values that blanks divide, or the cells that commas divide outside quotes.
std::size_t cellsIn(std::string_view text, bool isCsv) {
  std::size_t cells = 0;
  bool isQuoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    isQuoted = isQuoted != (text[at] == '"');
    cells +=
        (isCsv ? text[at] == ',' && !isQuoted : at > 0 && isGap(text[at]) && !isGap(text[at - 1])) ? 1 : 0;
  }
  return cells;
}

class PieceReader {
public:
  PieceReader(StoredBytes bytes, const LineRules &rules, bool isCsv)
      : bytes_(std::move(bytes)), rules_(rules), isCsv_(isCsv) {
    position_ = bytes_.read(0, byteOrderMark.size()) == byteOrderMark ? byteOrderMark.size() : 0;
  }

  /// Each batch starts with the file's first line, which may be the heading of its columns.
  std::vector<Piece> nextBatch() {
    std::vector<Piece> batch = {heading_};
    while (batch.size() <= batchLines && position_ < bytes_.size())
      if (Piece piece = next(); !rules_.ignores(piece.text))
        batch.push_back(std::move(piece));
    if (heading_.line == 0 && batch.size() > 1)
      heading_ = batch[1];
    return batch;
  }

private:
  Piece next() {
    Piece piece{{}, line_, cells_};
    bool endsLine = false;
    for (std::size_t gaps = 0;
         !endsLine && gaps < pieceGaps && piece.text.size() < longestPiece && position_ < bytes_.size();) {
      const std::string_view rest = bytes_.read(position_, trace::blockBytes - position_ % trace::blockBytes);
      for (const char letter : rest.substr(0, longestPiece - piece.text.size())) {
        ++position_;
        endsLine = letter == '\n';
        gaps += isGap(letter) && !piece.text.empty() && !isGap(piece.text.back()) ? 1 : 0;
        if (!endsLine && letter != '\r')
          piece.text += letter;
        if (endsLine || gaps == pieceGaps)
          break;
      }
    }
    line_ += endsLine ? 1 : 0;
    cells_ = endsLine ? 0 : cells_ + cellsIn(piece.text, isCsv_);
    return piece;
  }

  StoredBytes bytes_;
  const LineRules &rules_;
  bool isCsv_;
  Piece heading_;
  std::uint64_t position_ = 0;
  std::uint64_t line_ = 1;
  std::size_t cells_ = 0;
};

/// The worth of a number's last digit, if it has so many that a difference there can be mere rounding.
double lastDigitOf(const Field &number) {
  constexpr std::size_t fewestDecimals = 4;
  const std::size_t exponent = std::min(number.text.find_first_of("eE"), number.text.size());
  const std::size_t point = number.text.find('.');
  if (point > exponent || exponent - point <= fewestDecimals)
    return 0;
  const double power = Field{.text = number.text.substr(std::min(exponent + 1, number.text.size()))}.value();
  return std::pow(10.0, power - static_cast<double>(exponent - point - 1));
}

std::string shown(const Witnesses::Text &line) {
  if (!line)
    return "the end of the file";
  return fmt::format("'{}{}'", line->substr(0, shownLetters), line->size() > shownLetters ? "..." : "");
}

class TextComparer {
public:
  TextComparer(const FileVersions &versions, const CompareOptions &options, const Tolerance &own,
               DataResult &result)
      : versions_(versions), rules_(options),
        roles_(rules_, versions.referenceSide.evidence, versions.referenceSide.record,
               versions.candidateSide.record),
        own_(own), result_(result), isCsv_(toLower(result.name).ends_with(".csv")) {}

  void run() {
    result_.type = isCsv_ ? "CSV" : "text";
    // The reference's runs, the experiments, and the candidate. An experiment that is lacking reads as the
    // first.
    std::vector<PieceReader> readers;
    readers.reserve(versions_.reference.size() + 3);
    for (const StoredBytes &version : versions_.reference)
      readers.emplace_back(version, rules_, isCsv_);
    for (const std::optional<StoredBytes> &version :
         {versions_.otherClocks, versions_.otherDevice, {versions_.candidate}})
      readers.emplace_back(version.value_or(versions_.reference.front()), rules_, isCsv_);
    for (bool isDone = false; !isDone;) {
      std::vector<std::vector<Piece>> batches(readers.size());
      std::ranges::transform(readers, batches.begin(), &PieceReader::nextBatch);
      isDone =
          std::ranges::all_of(batches, [](const std::vector<Piece> &batch) { return batch.size() == 1; });
      compareBatch(batches);
    }
    if (result_.divergence) {
      result_.outcome = Outcome::Differs;
      result_.divergence->differing = differing_;
      result_.divergence->values = result_.values;
    } else if (result_.varying > 0) {
      result_.outcome = Outcome::Nondeterministic;
      result_.remark = fmt::format("the reference's own runs disagree in {} of {} values", result_.varying,
                                   result_.values);
    } else if (result_.outcome == Outcome::Same && exempt_ > 0) {
      result_.remark =
          fmt::format("but for {} that the clock or the device decides", counted(exempt_, "value"));
    }
  }

private:
  void compareBatch(const std::vector<std::vector<Piece>> &batches) {
    const std::vector<Piece> &base = batches.front();
    for (const Piece &piece : std::span(base).subspan(1))
      result_.values +=
          piece.text.empty() ? 0 : cellsIn(piece.text, isCsv_) + (isGap(piece.text.back()) ? 0 : 1);
    const std::size_t repeats = versions_.reference.size();
    if (batches.back() == base && std::ranges::all_of(std::span(batches).first(repeats),
                                                      [&](const auto &batch) { return batch == base; }))
      return;
    std::vector<std::string_view> texts(base.size());
    std::ranges::transform(base, texts.begin(),
                           [](const Piece &piece) { return std::string_view(piece.text); });
    std::vector<Line> lines = roles_.read(texts);
    const std::size_t longest = std::ranges::max_element(batches, {}, &std::vector<Piece>::size)->size();
    lines.resize(longest);
    for (std::size_t index = 1; index < longest; ++index) {
      const auto textIn = [&](std::size_t version) {
        return index < batches[version].size() ? Witnesses::Text(batches[version][index].text) : std::nullopt;
      };
      Witnesses witnesses{.otherClocks = textIn(repeats), .otherDevice = textIn(repeats + 1)};
      for (std::size_t repeat = 0; repeat < repeats; ++repeat)
        witnesses.timed.emplace_back(textIn(repeat).value_or(""));
      if (witnesses.timed.size() == roles_.evidence().steady.size())
        witnesses.steady = witnesses.timed;
      const std::vector<Piece> &numbered = index < base.size() ? base : batches.back();
      if (roles_.assign(lines[index], witnesses))
        compareLine(lines[index], textIn(0), textIn(batches.size() - 1),
                    numbered[std::min(index, numbered.size() - 1)]);
      else
        ++result_.varying;
    }
  }

  void compareLine(const Line &base, const Witnesses::Text &baseText, const Witnesses::Text &candidate,
                   const Piece &piece) {
    const Tolerance own = overridden(own_, rules_.toleranceFor(base.text));
    const std::vector<Field> fields = roles_.split(candidate.value_or(""));
    const std::vector<Answer> answers = answersTo(base.fields, fields);
    bool hasOtherText = base.fields.empty() && !fields.empty();
    for (std::size_t index = 0; index < answers.size() && !hasOtherText; ++index) {
      const Field &expected = base.fields[index];
      const Field actual = answers[index].field();
      const RowKind kind = roles_.judge(expected, answers[index], own);
      const bool areNumbers = expected.isNumber && actual.isNumber;
      if (kind == RowKind::Varies) {
        ++result_.varying;
      } else if (kind == RowKind::Unsure) {
        result_.outcome = Outcome::NotCompared;
        result_.remark = fmt::format(
            "line {} has {} against the reference's {}, and only its label suggests that this is no result",
            piece.line, actual.text, expected.text);
        result_.rule = "--ignore " + patternFor(base);
      } else if (kind == RowKind::Measurement || kind == RowKind::Description) {
        exempt_ += expected.text != actual.text ? 1 : 0;
      } else if (areNumbers && expected.text != actual.text) {
        noteError(expected.value(), actual.value());
        if (kind == RowKind::Differs && !differInLastDigit(expected, actual, own))
          differ({.place = fmt::format("line {}, column {}", piece.line,
                                       piece.cells + 1 +
                                           cellsIn({base.text.begin(), expected.text.begin()}, isCsv_)),
                  .index = piece.line,
                  .reference = std::string(expected.text),
                  .candidate = std::string(actual.text)});
      } else {
        hasOtherText = kind == RowKind::Differs;
      }
    }
    if (hasOtherText)
      differ({.place = fmt::format("line {}", piece.line),
              .index = piece.line,
              .reference = shown(baseText),
              .candidate = shown(candidate)});
  }

  /// Among many printed values, some will fall on either side of a rounding boundary.
  [[nodiscard]] bool differInLastDigit(const Field &expected, const Field &actual,
                                       const Tolerance &own) const {
    constexpr double oneDigit = 1.5;
    return rules_.isDefault(own) && std::abs(expected.value() - actual.value()) <
                                        oneDigit * std::min(lastDigitOf(expected), lastDigitOf(actual));
  }

  void noteError(double expected, double actual) {
    if (const double error = std::abs(expected - actual); error > 0 && std::isfinite(error)) {
      result_.largest.absolute = std::max(result_.largest.absolute, error);
      result_.largest.relative =
          std::max(result_.largest.relative, error / std::max(std::abs(expected), std::abs(actual)));
    }
  }

  void differ(Divergence divergence) {
    if (differing_++ == 0)
      result_.divergence = std::move(divergence);
  }

  const FileVersions &versions_;
  LineRules rules_;
  Roles roles_;
  const Tolerance &own_;
  DataResult &result_;
  bool isCsv_;
  std::uint64_t differing_ = 0;
  std::uint64_t exempt_ = 0;
};

} // namespace

bool looksLikeText(StoredBytes bytes) {
  const std::string_view start = bytes.read(0, trace::blockBytes);
  const auto isControl = [](unsigned char letter) {
    return letter < ' ' && !contains("\t\n\f\r\x1B", std::string(1, static_cast<char>(letter)));
  };
  const auto beyondAscii = static_cast<std::size_t>(
      std::ranges::count_if(start, [](unsigned char letter) { return letter >= 0x80; }));
  return std::ranges::none_of(start, isControl) && beyondAscii * 5 <= start.size();
}

void compareText(const FileVersions &versions, const CompareOptions &options, const Tolerance &own,
                 DataResult &result) {
  TextComparer(versions, options, own, result).run();
}

} // namespace hipshift::compare
