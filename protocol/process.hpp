#pragma once

#include <sys/resource.h>

namespace dicehall {

/// Takes as many open files as the system allows. The usual 1,024 is too few for many sockets.
inline void raise_descriptor_limit() {
  rlimit descriptors{};
  if (getrlimit(RLIMIT_NOFILE, &descriptors) != 0) return;
  descriptors.rlim_cur = descriptors.rlim_max;
  setrlimit(RLIMIT_NOFILE, &descriptors);
}

}  // namespace dicehall
