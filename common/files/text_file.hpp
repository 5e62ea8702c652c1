#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace dicehall {

/// A file or an argument that the user must mend. The programs exit with status 2.
class BadInput : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Gives the next block of bytes each time that it is called, and nothing at the end.
using Blocks = std::function<std::optional<std::string>()>;

/// "-" is standard input. Opening and reading throw BadInput if it is unreadable or too big.
Blocks file_blocks(const std::filesystem::path& file, std::size_t max_mebibytes);
/// `bytes` must outlive the result.
Blocks memory_blocks(std::string_view bytes);
/// Converts what starts with a byte-order mark to UTF-8, and leaves the rest as it is.
Blocks utf8_blocks(Blocks bytes);

/// Drops byte-order marks, and makes no-break spaces ordinary ones.
std::string with_plain_spaces(std::string text);

/// Text as editors save it, made plain: in UTF-8, and with plain spaces.
std::string decode_text(std::string_view bytes);

/// Whether `text` seems to be of another encoding. It only explains a refusal, and causes none.
bool is_misencoded(std::string_view text);
inline constexpr const char* save_as_utf8 = "this is not UTF-8; save the file as UTF-8";

/// The bytes of a file; "-" is standard input. Throws BadInput if it is unreadable or too big.
std::string read_file(const std::filesystem::path& file, std::size_t max_mebibytes);

}  // namespace dicehall
