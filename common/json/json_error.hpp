#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace dicehall {

/// JSON that is not what its reader needs. The message names the place.
class JsonError : public std::runtime_error {
 public:
  enum class Fault : std::uint8_t {
    syntax,  ///< The text is not strict JSON.
    shape,   ///< A value is missing, unknown, of the wrong type or out of range.
  };

  JsonError(Fault fault, const std::string& message) : std::runtime_error(message), fault_(fault) {}

  Fault fault() const { return fault_; }

 private:
  Fault fault_;
};

}  // namespace dicehall
