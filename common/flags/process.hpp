#pragma once

#include <cstdlib>
#include <optional>
#include <string>

#include <sys/resource.h>

namespace dicehall {

/// The variable's value, unless it is unset or empty.
inline std::optional<std::string> environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr && *value != '\0' ? std::optional<std::string>(value) : std::nullopt;
}

/// Takes as many open files as the system allows. The usual 1,024 is too few for many sockets.
inline void raise_descriptor_limit() {
  rlimit descriptors{};
  if (getrlimit(RLIMIT_NOFILE, &descriptors) != 0) return;
  descriptors.rlim_cur = descriptors.rlim_max;
  setrlimit(RLIMIT_NOFILE, &descriptors);
}

}  // namespace dicehall
