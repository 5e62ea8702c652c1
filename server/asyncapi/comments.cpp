#include "server/asyncapi/comments.hpp"

#include <utility>

#include "common/text/text.hpp"

namespace dicehall::asyncapi {
namespace {

/// Follows the lines of code, and says what each declares.
class Names {
 public:
  /// Empty if it is none of ours.
  std::string declared_by(std::string_view code) {
    const auto words = split(code, " (,:");
    if (code.starts_with("namespace ")) {
      scope_ = words.rbegin()[1] == "dicehall" ? "" : std::string(words.rbegin()[1]) + "::";
    } else if (code.starts_with("struct ")) {
      return owner_ = scope_ + std::string(words[1]);
    } else if (code.starts_with("BOOST_DEFINE_FIXED_ENUM_CLASS(")) {
      return scope_ + std::string(words[1]);
    } else if (code.find('(') == std::string_view::npos) {
      const auto declaration = split(code.substr(0, code.find_first_of("={;")), " ");
      if (!declaration.empty()) return owner_ + "." + std::string(declaration.back());
    }
    return "";
  }

 private:
  std::string scope_;
  std::string owner_;
};

void add_words(std::string& text, std::string_view more) {
  if (!text.empty()) text += ' ';
  text += more;
}

}  // namespace

Comments comments_in(std::string_view source) {
  Comments comments;
  Names names;
  std::string name;
  std::string before;
  for (const std::string_view line : split(source, "\n")) {
    const auto mark = std::min(line.find("///"), line.size());
    const std::string_view code = line.substr(0, mark);
    const std::string_view comment = line.substr(mark);
    if (!code.empty()) {
      name = names.declared_by(code);
      if (!before.empty()) comments[name] = std::exchange(before, {});
    }
    if (comment.starts_with("/// ")) add_words(before, comment.substr(4));
    if (comment.starts_with("///< ")) add_words(comments[name], comment.substr(5));
  }
  return comments;
}

}  // namespace dicehall::asyncapi
