#include "lib/support/text.h"
#include "verify/compare/text/guesses.h"

#include <array>

namespace hipshift::compare {
namespace {

/// What stands before a device's property. Spaces and case are ignored.
bool endsWithPropertyName(std::string_view label) {
  for (const std::string_view name : {"pcibusid",
                                      "pcideviceid",
                                      "pcidomainid",
                                      "computecapability",
                                      "computecapabilities",
                                      "computesm",
                                      "driverversion",
                                      "runtimeversion",
                                      "versionnumber",
                                      "multiprocessors",
                                      "multiprocessorcount",
                                      "smcount",
                                      "clockrate",
                                      "buswidth",
                                      "globalmemory",
                                      "constantmemory",
                                      "totalglobalmem",
                                      "totalconstmem",
                                      "sharedmemperblock",
                                      "regsperblock",
                                      "l2cachesize",
                                      "numberofregisters",
                                      "registersperthread",
                                      "numregs",
                                      "ptxversion",
                                      "binaryversion"})
    if (label.ends_with(name))
      return true;
  return false;
}

/// What stands after a device's count of something.
bool startsWithPropertyName(std::string_view label) {
  for (const std::string_view name :
       {"multiprocessors", "computeunits", "cudacores", "computecapabilit", "coresmp"})
    if (label.starts_with(name))
      return true;
  return false;
}

std::string wordsOf(const std::vector<Field> &fields, std::size_t first, std::size_t end) {
  std::string words;
  for (std::size_t index = first; index < std::min(end, fields.size()); ++index)
    if (!isOneOf(fields[index].text, {":", "=", "-", "(", ")"}))
      words += toLower(fields[index].text);
  return words;
}

void mark(std::vector<Field> &fields, std::size_t first, std::size_t end) {
  for (std::size_t index = first; index < end; ++index)
    fields[index].guess = Role::Description;
}

bool isHexadecimal(std::string_view text) {
  return text.find_first_not_of("0123456789abcdefABCDEF") == std::string_view::npos;
}

/// `Texture alignment: 512 bytes`, and `Supports managed memory: Yes`.
bool markStatedProperty(std::vector<Field> &fields) {
  const std::size_t colon = std::ranges::find(fields, ":", &Field::text) - fields.begin();
  if (colon + 1 >= fields.size())
    return false;
  const std::string label = wordsOf(fields, 0, colon);
  const auto mentions = [&](std::string_view phrase) { return contains(label, phrase); };
  // A line with several labels may go on to a result.
  const bool isProperty =
      std::ranges::count(fields, ":", &Field::text) == 1 &&
      (std::ranges::any_of(std::array{"amountofglobalmemory", "amountofconstantmemory",
                                      "sharedmemoryperblock", "memorysizeperblock",
                                      "sharedmemorypermultiprocessor", "texturealignment", "clockrate",
                                      "sizeofathreadblock"},
                           mentions) ||
       (mentions("support") && isOneOf(wordsOf(fields, colon + 1, fields.size()), {"yes", "no"})));
  if (isProperty)
    mark(fields, colon + 1, fields.size());
  return isProperty;
}

} // namespace

void guessDescriptions(Line &line) {
  if (markStatedProperty(line.fields))
    return;
  constexpr std::size_t labelFields = 5;
  std::vector<Field> &fields = line.fields;
  bool describesDevice = false;
  // Beside the device's name or another of its properties, these words cannot be about anything that the
  // program computed.
  const bool namesDevice = std::ranges::any_of(fields, &Field::isDeviceName);
  const auto countsUnits = [&](const std::string &after) {
    return startsWithPropertyName(after) ||
           ((namesDevice || describesDevice) &&
            (after.starts_with("mps") || after.starts_with("sms") || after.starts_with("cores")));
  };
  for (std::size_t index = 0; index < fields.size(); ++index) {
    if (fields[index].guess != Role::Result ||
        (!fields[index].isNumber && !isHexadecimal(fields[index].text)))
      continue;
    const std::string before = wordsOf(fields, index - std::min(index, labelFields), index);
    const bool isBusNumber = before.ends_with("id") && endsWithPropertyName(before);
    if (!isBusNumber &&
        !(fields[index].isNumber &&
          (endsWithPropertyName(before) || countsUnits(wordsOf(fields, index + 1, index + labelFields)))))
      continue;
    // A bus number such as 3b was split into a number and a word.
    const bool continues = isBusNumber && index + 1 < fields.size() &&
                           isHexadecimal(fields[index + 1].text) &&
                           fields[index].text.end() == fields[index + 1].text.begin();
    mark(fields, index, index + (continues ? 2 : 1));
    describesDevice = true;
  }

  // On such a line, what is quoted after "Device 0:" is the device's or its architecture's name.
  for (std::size_t open = 3; describesDevice && open < fields.size(); ++open) {
    if (fields[open].text != "\"" || toLower(fields[open - 3].text) != "device")
      continue;
    const auto close = std::find_if(fields.begin() + static_cast<std::ptrdiff_t>(open) + 1, fields.end(),
                                    [](const Field &field) { return field.text == "\""; });
    if (close != fields.end())
      mark(fields, open, close - fields.begin() + 1);
  }
}

} // namespace hipshift::compare
