#include "server/shelf/game_folder.hpp"

#include <condition_variable>

#include <fmt/format.h>

#include "common/files/text_file.hpp"
#include "common/text/text.hpp"
#include "server/games/registry.hpp"
#include "server/lua/scripted_type.hpp"

namespace dicehall {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_file_mebibytes = 1;

/// Editors leave hidden files about, and a NAME.d.lua has only annotations.
bool has_ending(const std::string& file, std::string_view ending) {
  const std::string name = ascii_lowercase(file);
  return name.ends_with(ending) && !name.starts_with('.') && !name.ends_with(".d.lua");
}

}  // namespace

const GameType& load_game(const fs::path& file, std::string_view bytes) {
  const std::string name = ascii_lowercase(file.stem().string());
  const std::string shown = printable(file.filename().string());
  std::string source = decode_text(bytes);
  for (int number = 1; const std::string& line : lines_of(source)) {
    if (is_misencoded(line)) throw BadInput(fmt::format("{}:{}: {}", shown, number, save_as_utf8));
    ++number;
  }
  if (name == "tournament" || compiled_game(name) != nullptr)
    throw BadInput(fmt::format("{}: the name {} is taken; rename the file", shown, name));
  return scripted_type(name, std::move(source));
}

const GameType& load_game_file(const fs::path& file) {
  return load_game(file, read_file(file, max_file_mebibytes));
}

GameFolder::GameFolder(fs::path folder, Log log)
    : folder_(std::move(folder)), log_(std::move(log)) {
  take(read());
  follower_ = std::jthread([this](const std::stop_token& stop) { follow(stop); });
}

std::shared_ptr<const Shelf> GameFolder::shelf() const {
  const std::scoped_lock lock(mutex_);
  return shelf_;
}

/// Whole, since a file's time and size can stay as they were.
GameFolder::Files GameFolder::read() const try {
  Files files;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_)) {
    const std::string name = entry.path().filename().string();
    std::error_code unknown;
    if ((!has_ending(name, ".lua") && !has_ending(name, ".js")) || !entry.is_regular_file(unknown))
      continue;
    try {
      files[name].first = read_file(entry.path(), max_file_mebibytes);
    } catch (const BadInput& bad) {
      files[name].second = bad.what();
    }
  }
  return files;
} catch (const fs::filesystem_error& error) {
  throw BadInput(
      fmt::format("--games {}: {}", printable(folder_.string()), error.code().message()));
}

/// It takes what it has seen twice, since a file that is being saved is half there, or not at all.
void GameFolder::follow(const std::stop_token& stop) {
  const auto rest = [&] {
    std::unique_lock lock(mutex_);
    return !std::condition_variable_any().wait_for(lock, stop, std::chrono::milliseconds(400),
                                                   [&] { return stop.stop_requested(); });
  };
  std::string trouble;
  for (Files seen = taken_; rest();) {
    try {
      if (const Files before = std::exchange(seen, read()); seen == before && seen != taken_)
        take(seen);
      trouble.clear();
    } catch (const BadInput& bad) {
      if (std::exchange(trouble, bad.what()) != bad.what())
        log_(true, trouble + "; its games stay as they were");
    }
  }
}

void GameFolder::take(Files files) {
  std::vector<std::pair<bool, std::string>> news;
  std::erase_if(good_, [&](const auto& game) {
    if (!files.contains(game.first))
      news.emplace_back(false, printable(game.first) + " is gone; its tables play on");
    return !files.contains(game.first);
  });
  for (const auto& [file, content] : files) {
    if (const auto old = taken_.find(file); old != taken_.end() && old->second == content) continue;
    try {
      if (!content.second.empty()) throw BadInput(content.second);
      if (!has_ending(file, ".lua")) continue;
      const GameType& type = load_game(file, content.first);
      good_[file] = &type;
      news.emplace_back(false, fmt::format("{} is loaded, as script {}", printable(file),
                                           type.script->hash.substr(0, 12)));
    } catch (const std::runtime_error& error) {
      news.emplace_back(true, fmt::format("{} ({})", error.what(),
                                          good_.contains(file) ? "the last good version stays"
                                                               : "the file is left out"));
    }
  }
  taken_ = std::move(files);

  std::vector<Shelf::Addition> additions;
  for (const auto& [file, type] : good_) {
    additions.push_back({type});
    for (const auto& [other, content] : taken_) {
      if (content.second.empty() && ascii_lowercase(other) == type->name + ".js")
        additions.back().view = decode_text(content.first);
    }
  }
  auto shelf = std::make_shared<const Shelf>(additions);
  const std::scoped_lock lock(mutex_);
  shelf_ = std::move(shelf);
  for (const auto& [is_error, line] : news) log_(is_error, line);
}

}  // namespace dicehall
