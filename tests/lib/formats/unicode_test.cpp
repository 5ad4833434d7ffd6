#include "lib/formats/json_file.h"
#include "lib/formats/unicode.h"

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <random>

namespace hipshift::test {
namespace {

TEST(Unicode, KeepsUtf8AndReadsTheRestAsLatin1) {
  EXPECT_EQ(formats::asUtf8("\xC3\xA9 \xE9 \xF0\x9F\x98\x80 \xC3"),
            "\xC3\xA9 \xC3\xA9 \xF0\x9F\x98\x80 \xC3\x83");
  EXPECT_EQ(formats::utf16Length("\xC3\xA9\xE9\xF0\x9F\x98\x80"), 4U);
}

TEST(Unicode, AnyBytesMakeValidJson) {
  std::mt19937 random(1);
  for (int round = 0; round < 2000; ++round) {
    std::string bytes(random() % 12, '\0');
    for (char &byte : bytes)
      byte = static_cast<char>(random() | (random() & 0x80));
    const std::string text = formats::asUtf8(bytes);
    EXPECT_EQ(nlohmann::json::parse(formats::formatJson({{bytes, bytes}})).at(text), text);
    EXPECT_EQ(formats::asUtf8(text), text);
    EXPECT_EQ(formats::utf16Length(bytes), formats::utf16Length(text));
  }
}

} // namespace
} // namespace hipshift::test
