#include "client-cli/session/token_file.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "client-cli/session/state_file.hpp"
#include "common/files/text_file.hpp"
#include "common/text/text.hpp"

namespace dicehall::client {
namespace {

std::filesystem::path file_for(ServerAddress server, const std::string& host,
                               const std::string& name) {
  server.host = host;
  return state_file(server.url() + "\n" + name, ".token");
}

/// A file that cannot be looked for may well be there.
bool may_exist(const std::filesystem::path& file) {
  std::error_code ignored;
  return std::filesystem::symlink_status(file, ignored).type() !=
         std::filesystem::file_type::not_found;
}

bool could_be_a_token(std::string_view line) {
  constexpr std::size_t max_token_characters = 256;
  return line.size() <= max_token_characters &&
         std::ranges::all_of(line, [](char c) { return c > ' ' && c <= '~'; });
}

}  // namespace

// Releases have kept a token for each name of this machine, and someone who has both keeps both.
// They also took a public name alone for its default port.
TokenFile::TokenFile(const ServerAddress& server, const std::string& name)
    : file_(file_for(server, server.host, name)) {
  if (server.is_tls_implied) former_ = file_for(server.in_clear(), server.host, name);
  if ((server.host != "localhost" && server.host != "127.0.0.1") || exists()) return;
  file_ = file_for(server, "localhost", name);
  if (!exists()) file_ = file_for(server, "127.0.0.1", name);
}

TokenFile::Tokens TokenFile::load() const {
  if (!may_exist(source())) return {};
  const std::string text = decode_text(read_file(source(), 1));
  const auto lines = split(text, "\r\n");
  if (lines.empty() || !std::ranges::all_of(lines, could_be_a_token)) {
    throw BadInput(
        fmt::format("{} should hold this player's token, but it is {}.\n"
                    "Put it back from a backup, or with the same --server and --name:\n"
                    "  dicehall sign-in --replace   goes on as that player, by a link code or the "
                    "recovery key\n"
                    "  dicehall sign-up --replace   starts as a new player",
                    name(), lines.empty() ? "empty" : "garbled"));
  }
  return {lines.begin(), lines.end()};
}

std::optional<std::string> TokenFile::save(const Tokens& tokens) const {
  return save_state(file_, fmt::format("{}\n", fmt::join(tokens, "\n")));
}

bool TokenFile::exists() const {
  return may_exist(file_);
}

std::string TokenFile::name() const {
  return printable(source().string());
}

const std::filesystem::path& TokenFile::source() const {
  return former_ && !exists() ? *former_ : file_;
}

}  // namespace dicehall::client
