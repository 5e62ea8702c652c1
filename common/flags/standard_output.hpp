#pragma once

#include <atomic>
#include <streambuf>
#include <string>

namespace dicehall {

/// While it lives, the first write to `std::cout` that fails is reported on standard error.
class StandardOutput final : std::streambuf {
 public:
  explicit StandardOutput(const std::string& program);
  ~StandardOutput() override;
  StandardOutput(const StandardOutput&) = delete;
  StandardOutput& operator=(const StandardOutput&) = delete;

  /// Flushes, and says whether everything has been written.
  bool finish() { return sync() == 0; }

 private:
  int_type overflow(int_type c) override;
  std::streamsize xsputn(const char* text, std::streamsize length) override;
  int sync() override;
  /// Whether this write and all before it have worked.
  bool note(bool has_worked);

  std::string complaint_;
  std::streambuf* usual_;
  std::atomic<bool> has_failed_ = false;
};

}  // namespace dicehall
