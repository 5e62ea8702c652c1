#pragma once

#include <optional>
#include <string>

#include <boost/url/url.hpp>

namespace dicehall {

/// Boost.URL's parser, without the faults of version 1.81. The scheme and host come in lower case.
std::optional<boost::urls::url> parse_url(const std::string& text);

}  // namespace dicehall
