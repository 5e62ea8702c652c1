#include "common/files/text_file.hpp"

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include <boost/algorithm/string/erase.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>
#include <unicode/errorcode.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include "common/text/text.hpp"

namespace dicehall {
namespace {

struct CloseFile {
  void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};

}  // namespace

std::string decode_text(std::string_view bytes) {
  const auto length = static_cast<std::int32_t>(bytes.size());
  icu::ErrorCode status;
  std::string text;
  if (const char* marked = ucnv_detectUnicodeSignature(bytes.data(), length, nullptr, status)) {
    icu::UnicodeString(bytes.data(), length, marked).toUTF8String(text);
    // Half a character, which `echo >>` leaves at the end of a file in UTF-16.
    if (text.ends_with("\uFFFD")) boost::erase_last(text, "\uFFFD");
  } else {
    text = bytes;
  }
  boost::erase_all(text, "\uFEFF");
  boost::replace_all(text, "\u00A0", " ");
  return text;
}

std::string read_file(const std::filesystem::path& file, std::size_t max_mebibytes) {
  const auto unreadable = [&](const std::string& cause) {
    return BadInput(fmt::format("{}: cannot read it: {}", printable(file.string()), cause));
  };
  const std::unique_ptr<std::FILE, CloseFile> opened(file == "-" ? nullptr
                                                                 : std::fopen(file.c_str(), "rb"));
  std::FILE* stream = file == "-" ? stdin : opened.get();
  if (stream == nullptr) throw unreadable(std::generic_category().message(errno));

  std::string bytes;
  std::array<char, 65536> block{};
  while (const std::size_t length = std::fread(block.data(), 1, block.size(), stream)) {
    bytes.append(block.data(), length);
    if (bytes.size() > max_mebibytes << 20U) {
      throw unreadable(fmt::format("it is larger than {} MiB", max_mebibytes));
    }
  }
  if (std::ferror(stream) != 0) throw unreadable(std::generic_category().message(errno));
  return bytes;
}

}  // namespace dicehall
