#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "client-cli/net/loop.hpp"

namespace dicehall::client {

/// Reads standard input a line at a time, when asked, without holding up the loop.
class LineReader {
 public:
  /// Gets a line, or nothing at the end of the input.
  using Handler = std::function<void(std::optional<std::string>)>;

  LineReader(Loop& loop, Handler handler);
  ~LineReader();
  LineReader(const LineReader&) = delete;
  LineReader& operator=(const LineReader&) = delete;

  void read_next();

 private:
  struct Shared;
  std::shared_ptr<Shared> shared_;
};

}  // namespace dicehall::client
