#include "server/web/web_files.hpp"

#include <algorithm>

namespace dicehall {

std::string_view WebFile::content_type() const {
  if (path.ends_with(".html")) return "text/html; charset=utf-8";
  if (path.ends_with(".js")) return "text/javascript; charset=utf-8";
  if (path.ends_with(".css")) return "text/css; charset=utf-8";
  if (path.ends_with(".png")) return "image/png";
  if (path.ends_with(".webmanifest")) return "application/manifest+json";
  return path.ends_with(".svg") ? "image/svg+xml" : "application/octet-stream";
}

const WebFile* find_web_file(std::string_view path) {
  const auto files = embedded_files();
  const auto found = std::ranges::find(files, path == "/" ? "/index.html" : path, &WebFile::path);
  return found == files.end() ? nullptr : &*found;
}

const WebFile* find_versioned_file(std::string_view path) {
  if (!path.starts_with(versioned_folder())) return nullptr;
  const WebFile* file = find_web_file(path.substr(versioned_folder().size()));
  // The page names the version, so it must never be kept unchecked.
  return file == find_web_file("/") ? nullptr : file;
}

}  // namespace dicehall
