#include "common/files/text_file.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>
#include <utility>

#include <boost/algorithm/string/erase.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>
#include <unicode/errorcode.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include "common/text/text.hpp"

namespace dicehall {
namespace {

constexpr std::size_t block_bytes = 65536;

/// The converter keeps a character that is cut off for the next block. It is never flushed, and so
/// drops the half character that `echo >>` leaves after UTF-16.
std::string in_utf8(std::string_view block, UConverter& converter) {
  // No encoding has over two units in a byte, and a few may be left from the block before.
  std::u16string units(2 * block.size() + 8, u'\0');
  char16_t* end = units.data();
  const char* source = block.data();
  icu::ErrorCode status;
  ucnv_toUnicode(&converter, &end, end + units.size(), &source, source + block.size(), nullptr,
                 /*flush=*/0, status);
  std::string text;
  return icu::UnicodeString(units.data(), static_cast<std::int32_t>(end - units.data()))
      .toUTF8String(text);
}

std::string joined(const Blocks& blocks) {
  std::string all;
  while (const auto block = blocks()) all += *block;
  return all;
}

}  // namespace

Blocks file_blocks(const std::filesystem::path& file, std::size_t max_mebibytes) {
  const auto unreadable = [name = printable(file.string())](const std::string& cause) {
    return BadInput(fmt::format("{}: cannot read it: {}", name, cause));
  };
  std::FILE* opened = file == "-" ? stdin : std::fopen(file.c_str(), "rb");
  if (opened == nullptr) throw unreadable(std::generic_category().message(errno));
  const std::shared_ptr<std::FILE> stream(opened, [](std::FILE* finished) {
    if (finished != stdin) static_cast<void>(std::fclose(finished));
  });
  return [=, total = std::size_t{0}]() mutable -> std::optional<std::string> {
    if (std::feof(stream.get()) != 0) return {};
    std::string block(block_bytes, '\0');
    block.resize(std::fread(block.data(), 1, block.size(), stream.get()));
    if (std::ferror(stream.get()) != 0) throw unreadable(std::generic_category().message(errno));
    total += block.size();
    if (total > max_mebibytes << 20U) {
      throw unreadable(fmt::format("it is larger than {} MiB", max_mebibytes));
    }
    return block;
  };
}

Blocks memory_blocks(std::string_view bytes) {
  return [bytes]() mutable -> std::optional<std::string> {
    if (bytes.empty()) return {};
    std::string block(bytes.substr(0, block_bytes));
    bytes.remove_prefix(block.size());
    return block;
  };
}

Blocks utf8_blocks(Blocks bytes) {
  return [bytes = std::move(bytes), converter = std::shared_ptr<UConverter>(),
          first = true]() mutable {
    auto block = bytes();
    if (block && std::exchange(first, false)) {
      icu::ErrorCode status;
      const auto length = static_cast<std::int32_t>(block->size());
      const char* marked = ucnv_detectUnicodeSignature(block->data(), length, nullptr, status);
      if (marked != nullptr) converter.reset(ucnv_open(marked, status), ucnv_close);
    }
    if (block && converter) block = in_utf8(*block, *converter);
    return block;
  };
}

std::string with_plain_spaces(std::string text) {
  boost::erase_all(text, "\uFEFF");
  boost::replace_all(text, "\u00A0", " ");
  return text;
}

std::string decode_text(std::string_view bytes) {
  return with_plain_spaces(joined(utf8_blocks(memory_blocks(bytes))));
}

bool is_misencoded(std::string_view text) {
  return std::ranges::any_of(code_points(text),
                             [](char32_t c) { return c == 0 || c == U'\uFFFD'; });
}

std::string read_file(const std::filesystem::path& file, std::size_t max_mebibytes) {
  return joined(file_blocks(file, max_mebibytes));
}

}  // namespace dicehall
