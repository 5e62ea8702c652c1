#include "protocol/text_file.hpp"

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include <fmt/format.h>

#include "protocol/text.hpp"

namespace dicehall {
namespace {

/// Characters outside the basic plane are replaced: none of our formats gives them a meaning.
std::string from_utf16(std::string_view bytes, bool big_endian) {
  std::string text;
  for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
    const char32_t high = static_cast<unsigned char>(bytes[big_endian ? i : i + 1]);
    const char32_t unit = high << 8U | static_cast<unsigned char>(bytes[big_endian ? i + 1 : i]);
    text += to_utf8(unit >= 0xD800 && unit <= 0xDFFF ? U'\uFFFD' : unit);
  }
  return text;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string replaced;
  for (auto at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
    replaced.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return replaced.append(text);
}

struct CloseFile {
  void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};

}  // namespace

std::string decode_text(std::string_view bytes) {
  const bool big_endian = bytes.starts_with("\xFE\xFF");
  const bool utf16 = big_endian || bytes.starts_with("\xFF\xFE");
  const std::string text = utf16 ? from_utf16(bytes, big_endian) : std::string(bytes);
  return replace_all(replace_all(text, "\uFEFF", ""), "\u00A0", " ");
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
