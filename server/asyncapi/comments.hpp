#pragma once

#include <map>
#include <string>
#include <string_view>

namespace dicehall::asyncapi {

/// By names such as "request::Hello", "request::Hello.bot" and "Ending".
using Comments = std::map<std::string, std::string, std::less<>>;

/// The `///` comments before, and the `///<` comments after, the structs, fields and enums of
/// headers that clang-format has laid out.
Comments comments_in(std::string_view source);

}  // namespace dicehall::asyncapi
