#pragma once

#include "common/text/text.hpp"
#include "server/net/responder.hpp"
#include "server/web/web_files.hpp"

// What a browser may keep: the page, its files and the games' descriptions.

namespace dicehall {

/// RFC 9110, section 12.5.3.
inline bool accepts_gzip(const HttpRequest& request) {
  bool accepts_any = false;
  const std::string codings = ascii_lowercase(joined_lines(request, "Accept-Encoding"));
  for (const std::string_view coding : split(codings, ",")) {
    const auto parts = split(coding, ";=");
    if (parts.empty()) continue;
    const bool is_wanted =
        parts.size() < 3 || parts[2].find_first_not_of("0.") != std::string_view::npos;
    if (parts[0] == "gzip") return is_wanted;
    if (parts[0] == "*") accepts_any = is_wanted;
  }
  return accepts_any;
}

/// Sends 304 instead, if the client has what `hash` stands for. The tag is weak, since it is the
/// same in any encoding. Proxies add to a tag, so only the hash is looked for.
inline Task<> send_unless_held(const HttpRequest& request, Responder& responder,
                               std::string_view hash, std::string_view body,
                               std::string_view type) {
  responder.set(http::field::etag, fmt::format("W/\"{}\"", hash));
  const std::string held = joined_lines(request, "If-None-Match");
  if (held == "*," || held.find(hash) != std::string::npos) return responder.send_not_modified();
  return responder.send(http::status::ok, std::string(body), type);
}

inline Task<> serve_web_file(const HttpRequest& request, Responder& responder,
                             const WebFile& file) {
  responder.add(http::field::vary, "Accept-Encoding");
  const bool is_gzipped = accepts_gzip(request);
  if (is_gzipped) responder.set(http::field::content_encoding, "gzip");
  return send_unless_held(request, responder, file.hash, is_gzipped ? file.gzipped : file.bytes,
                          file.content_type());
}

}  // namespace dicehall
