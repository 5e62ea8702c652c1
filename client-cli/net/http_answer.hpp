#pragma once

#include <string>

#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <boost/beast/http/message.hpp>
#include <boost/beast/http/string_body.hpp>

namespace dicehall::client {

using HttpResponse = boost::beast::http::response<boost::beast::http::string_body>;

inline bool is_web_page(const HttpResponse& response) {
  return boost::icontains(response[boost::beast::http::field::content_type], "html");
}

/// What an unwanted answer says. A proxy's pages are markup, which nobody wants in a terminal.
inline std::string gist_of(const HttpResponse& response) {
  namespace http = boost::beast::http;
  if (const std::string target(response[http::field::location]); !target.empty())
    return "moved to " + target.substr(0, 200);
  std::string words = boost::trim_copy(response.body()).substr(0, 100);
  if (!is_web_page(response) && !words.empty() && words.find('<') == std::string::npos)
    return words;
  return response.result() == http::status::ok
             ? "a web page, which is not what a hall has there"
             : std::string(http::obsolete_reason(response.result()));
}

}  // namespace dicehall::client
