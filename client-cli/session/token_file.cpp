#include "client-cli/session/token_file.hpp"

#include <fstream>

#include "client-cli/session/state_file.hpp"
#include "common/text/text.hpp"

namespace dicehall::client {
namespace {

std::filesystem::path file_for(ServerAddress server, const std::string& host,
                               const std::string& name) {
  server.host = host;
  return state_file(server.url() + "\n" + name, ".token");
}

}  // namespace

// Earlier releases kept a token for each name of this machine. Someone who has both keeps both.
TokenFile::TokenFile(const ServerAddress& server, const std::string& name)
    : file_(file_for(server, server.host, name)) {
  if ((server.host != "localhost" && server.host != "127.0.0.1") || load()) return;
  file_ = file_for(server, "localhost", name);
  if (!load()) file_ = file_for(server, "127.0.0.1", name);
}

std::optional<std::string> TokenFile::load() const {
  constexpr std::size_t max_token_characters = 256;
  std::string token;
  std::ifstream(file_) >> token;
  return is_plain_text(token, max_token_characters) ? std::optional(token) : std::nullopt;
}

std::optional<std::string> TokenFile::save(const std::string& token) const {
  return save_state(file_, token + "\n");
}

}  // namespace dicehall::client
