#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace dicehall::client {

/// The file that keeps something about `subject` between runs. Any text makes a safe name.
std::filesystem::path state_file(std::string_view subject, std::string_view extension);

/// Replaces such a file whole and durably, for the user's eyes alone. Gives the reason if it
/// cannot.
std::optional<std::string> save_state(const std::filesystem::path& file, std::string_view text);

/// Keeps other processes from taking the same lock, for as long as this one lives. Where nothing
/// can be saved, it locks nothing.
class StateLock {
 public:
  /// Waits for the lock on all of the state, which is held only to check and save a file.
  StateLock();
  /// Does not wait.
  explicit StateLock(const std::filesystem::path& file);
  ~StateLock();
  StateLock(const StateLock&) = delete;
  StateLock& operator=(const StateLock&) = delete;

  bool is_held_by_another() const { return is_held_by_another_; }

 private:
  int descriptor_ = -1;
  bool is_held_by_another_ = false;
};

}  // namespace dicehall::client
