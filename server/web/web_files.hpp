#pragma once

#include <span>
#include <string_view>

namespace dicehall {

/// One file of the browser client.
struct WebFile {
  std::string_view path;
  std::string_view bytes;

  std::string_view content_type() const;
};

/// Defined by the build, from the folder `static`.
std::span<const WebFile> embedded_files();

/// Null if there is none at that URL path.
const WebFile* find_web_file(std::string_view path);

/// Nothing inline, and nothing from elsewhere.
inline constexpr std::string_view content_security_policy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for "
    "'script'";

}  // namespace dicehall
