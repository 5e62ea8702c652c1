#pragma once

#include <span>
#include <string_view>

namespace dicehall {

/// One file of the browser client.
struct WebFile {
  std::string_view path;
  std::string_view hash;
  std::string_view bytes;
  std::string_view gzipped;

  std::string_view content_type() const;
};

/// Defined by the build, from the folder `static`.
std::span<const WebFile> embedded_files();

/// Where the page asks for its files, such as `/page-0123456789abcdef`. A change to any of them
/// changes it, so what is in it can be kept for ever.
std::string_view versioned_folder();

/// Null if there is none at that URL path.
const WebFile* find_web_file(std::string_view path);

/// The same for a path in the versioned folder.
const WebFile* find_versioned_file(std::string_view path);

/// Nothing from elsewhere, and nothing inline but the script in index.html, by its hash.
inline constexpr std::string_view content_security_policy =
    "default-src 'none'; script-src 'self' "
    "'sha256-riwvRHpg9+cdFlwbLLWmaVqi9nqfuzFUQiYKLPdEC4A='; "
    "style-src 'self'; img-src 'self'; connect-src 'self'; manifest-src 'self'; "
    "base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'";

}  // namespace dicehall
