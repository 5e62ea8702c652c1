#include "server/web/web_files.hpp"

#include <algorithm>

namespace dicehall {

std::string_view WebFile::content_type() const {
  if (path.ends_with(".html")) return "text/html; charset=utf-8";
  if (path.ends_with(".js")) return "text/javascript; charset=utf-8";
  if (path.ends_with(".css")) return "text/css; charset=utf-8";
  return path.ends_with(".svg") ? "image/svg+xml" : "application/octet-stream";
}

const WebFile* find_web_file(std::string_view path) {
  const auto files = embedded_files();
  const auto found = std::ranges::find(files, path == "/" ? "/index.html" : path, &WebFile::path);
  return found == files.end() ? nullptr : &*found;
}

}  // namespace dicehall
