#include <cstdint>

#include "tests/fuzz/targets.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t length) {
  dicehall::FUZZ_TARGET({reinterpret_cast<const char*>(bytes), length});
  return 0;
}
