#include "common/text/url.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <boost/url/parse.hpp>

#include "common/text/text.hpp"

namespace dicehall {
namespace {

/// Boost 1.81 takes port 99999 for 34463, and whatever follows a host or a port for a path.
std::optional<boost::urls::url> parse_strictly(const std::string& text) {
  const auto view = boost::urls::parse_uri(text);
  if (!view || !(view->encoded_path().empty() || view->is_path_absolute())) return {};
  if (!view->port().empty() && parse_integer(view->port()) != view->port_number()) return {};
  boost::urls::url url(*view);
  url.normalize_scheme();
  url.normalize_authority();
  return url;
}

}  // namespace

std::optional<boost::urls::url> parse_url(const std::string& text) {
  if (auto url = parse_strictly(text)) return url;
  // It also ends a name such as 192.0.2.7.nip.io after the address, unless that is disguised.
  return parse_strictly(boost::replace_first_copy(text, ".", "%2E"));
}

}  // namespace dicehall
