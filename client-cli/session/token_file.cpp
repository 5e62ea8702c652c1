#include "client-cli/session/token_file.hpp"

#include <cerrno>
#include <cstdlib>
#include <fstream>

#include <unistd.h>

#include "common/crypto/crypto.hpp"
#include "common/flags/process.hpp"
#include "common/text/text.hpp"

namespace dicehall::client {
namespace {

namespace fs = std::filesystem;

fs::path state_directory() {
  if (const auto state = environment("XDG_STATE_HOME")) return fs::path(*state) / "dicehall";
  if (const auto home = environment("HOME")) return fs::path(*home) / ".local/state/dicehall";
  return {};
}

// A hash makes any server and name into a safe file name.
fs::path file_for(ServerAddress server, const std::string& host, const std::string& name) {
  server.host = host;
  return state_directory() / (to_hex(sha256(server.url() + "\n" + name)).substr(0, 32) + ".token");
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
  const fs::path directory = file_.parent_path();
  if (directory.empty()) return "neither HOME nor XDG_STATE_HOME is set";
  std::error_code error;
  fs::create_directories(directory, error);
  if (!error) fs::permissions(directory, fs::perms::owner_all, error);
  if (error) return directory.string() + ": " + error.message();

  // mkstemp makes the file private from its first moment, and the rename makes it appear whole.
  std::string partial = file_.string() + ".XXXXXX";
  const int descriptor = ::mkstemp(partial.data());
  const std::string line = token + "\n";
  if (descriptor < 0 || ::write(descriptor, line.data(), line.size()) != std::ssize(line)) {
    error.assign(errno, std::generic_category());
  }
  if (descriptor >= 0) ::close(descriptor);
  if (!error) fs::rename(partial, file_, error);
  if (!error) return {};
  ::unlink(partial.c_str());
  return file_.string() + ": " + error.message();
}

}  // namespace dicehall::client
