#include "protocol/plain_act.hpp"

#include <charconv>

namespace dicehall {
namespace {

/// Each member moves past what it asks for, if that comes next.
class Scanner {
 public:
  explicit Scanner(std::string_view text) : rest_(text) {}

  bool is_at_end() const { return rest_.empty(); }

  /// With the space that some libraries write after it.
  bool skip(char mark) {
    if (!rest_.starts_with(mark)) return false;
    rest_.remove_prefix(rest_.substr(1).starts_with(' ') ? 2 : 1);
    return true;
  }

  /// Empty if there is none.
  std::string_view key() {
    const std::string_view name = quoted();
    return skip(':') ? name : "";
  }

  /// Not a second time, so that a repeated key is refused. What may be a share has no escapes.
  bool read(std::optional<std::string_view>& word) {
    return !word && is_valid_entropy(word.emplace(quoted()));
  }

  bool read(std::optional<Count>& count) {
    if (count) return false;
    const auto [end, error] =
        std::from_chars(rest_.data(), rest_.data() + rest_.size(), count.emplace());
    const std::string_view digits(rest_.data(), end);
    rest_.remove_prefix(digits.size());
    return error == std::errc{} && (digits.front() > '0' || digits == "0");
  }

 private:
  std::string_view quoted() {
    const std::size_t end = rest_.find('"', 1);
    if (!rest_.starts_with('"') || end == std::string_view::npos) return "";
    return std::exchange(rest_, rest_.substr(end + 1)).substr(1, end - 1);
  }

  std::string_view rest_;
};

}  // namespace

std::optional<PlainAct> PlainAct::read(std::string_view text) {
  std::optional<std::string_view> type, table, action, entropy, seal;  // NOLINT(*-isolate-decl*)
  std::optional<Count> id, step;                                       // NOLINT(*-isolate-decl*)
  Scanner scanner(text);
  for (char mark = '{'; scanner.skip(mark); mark = ',') {
    const std::string_view key = scanner.key();
    const bool is_read = key == "type"      ? scanner.read(type)
                         : key == "id"      ? scanner.read(id)
                         : key == "table"   ? scanner.read(table)
                         : key == "action"  ? scanner.read(action)
                         : key == "step"    ? scanner.read(step)
                         : key == "entropy" ? scanner.read(entropy)
                                            : key == "seal" && scanner.read(seal);
    if (!is_read) return {};
  }
  if (!scanner.skip('}') || !scanner.is_at_end()) return {};
  const auto table_id = table ? TableId::parse(*table) : std::nullopt;
  if (type != request::Act::type || !table_id || !action || (seal && !from_hex(*seal))) return {};

  PlainAct plain{id, {{*table_id}, {std::string(*action)}, step}};
  if (entropy) plain.act.entropy = Entropy{std::string(*entropy)};
  if (seal) plain.act.seal = Seal{std::string(*seal)};
  return plain;
}

}  // namespace dicehall
