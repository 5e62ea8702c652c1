#include "common/files/text_file.hpp"

#include <array>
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

#include "common/text/text.hpp"

namespace dicehall {
namespace {

constexpr std::size_t block_bytes = 65536;

/// ICU's converter, with what it carries over from one block to the next.
class Utf8Converter {
 public:
  explicit Utf8Converter(const char* encoding)
      : from_(ucnv_open(encoding, status_)), to_(ucnv_open("UTF-8", status_)) {}

  /// It never flushes, and so drops the half character that `echo >>` leaves after UTF-16.
  std::string convert(std::string_view bytes) {
    std::string text(U8_MAX_LENGTH * (bytes.size() + pivot_.size()), '\0');
    const char* source = bytes.data();
    char* target = text.data();
    ucnv_convertEx(to_.getAlias(), from_.getAlias(), &target, target + text.size(), &source,
                   source + bytes.size(), pivot_.data(), &pivot_read_, &pivot_written_,
                   pivot_.data() + pivot_.size(), /*reset=*/0, /*flush=*/0, status_);
    if (status_.isFailure() != 0) throw BadInput(std::string("bad text: ") + status_.errorName());
    text.resize(target - text.data());
    return text;
  }

 private:
  icu::ErrorCode status_;
  icu::LocalUConverterPointer from_;
  icu::LocalUConverterPointer to_;
  std::array<UChar, 1024> pivot_{};
  UChar* pivot_read_ = pivot_.data();
  UChar* pivot_written_ = pivot_.data();
};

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
  return [bytes = std::move(bytes), converter = std::shared_ptr<Utf8Converter>(),
          first = true]() mutable {
    auto block = bytes();
    if (block && std::exchange(first, false)) {
      icu::ErrorCode status;
      const auto length = static_cast<std::int32_t>(block->size());
      const char* marked = ucnv_detectUnicodeSignature(block->data(), length, nullptr, status);
      if (marked != nullptr) converter = std::make_shared<Utf8Converter>(marked);
    }
    if (block && converter) block = converter->convert(*block);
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

std::string read_file(const std::filesystem::path& file, std::size_t max_mebibytes) {
  return joined(file_blocks(file, max_mebibytes));
}

}  // namespace dicehall
