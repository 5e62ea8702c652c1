#pragma once

#include <filesystem>
#include <functional>
#include <mutex>
#include <thread>

#include "server/shelf/shelf.hpp"

namespace dicehall {

/// The game in a NAME.lua. Throws a std::runtime_error that names the file.
const GameType& load_game(const std::filesystem::path& file, std::string_view bytes);
const GameType& load_game_file(const std::filesystem::path& file);

/// A folder of scripts, which it follows on a thread of its own.
class GameFolder {
 public:
  using Log = std::function<void(bool is_error, const std::string& line)>;

  /// Throws BadInput if the folder cannot be read.
  GameFolder(std::filesystem::path folder, Log log);

  /// The built-in games, and the last good version of each script. Any thread may ask.
  std::shared_ptr<const Shelf> shelf() const;

 private:
  /// The bytes of each script and view by its file's name, or else why it cannot be read.
  using Files = std::map<std::string, std::pair<std::string, std::string>>;

  Files read() const;
  void follow(const std::stop_token& stop);
  void take(Files files);

  std::filesystem::path folder_;
  Log log_;
  Files taken_;
  std::map<std::string, const GameType*> good_;  ///< By file.
  mutable std::mutex mutex_;                     ///< For the shelf.
  std::shared_ptr<const Shelf> shelf_;
  std::jthread follower_;
};

}  // namespace dicehall
