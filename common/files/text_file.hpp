#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>

namespace dicehall {

/// A file or an argument that the user must mend. The programs exit with status 2.
class BadInput : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Text as editors save it, made plain: what has a byte-order mark is converted to UTF-8 without
/// one, and a no-break space made an ordinary one.
std::string decode_text(std::string_view bytes);

/// The bytes of a file; "-" is standard input. Throws BadInput if it is unreadable or too big.
std::string read_file(const std::filesystem::path& file, std::size_t max_mebibytes);

}  // namespace dicehall
