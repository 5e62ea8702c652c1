#pragma once

#include <vector>

namespace dicehall {

/// This process's variables without those that may hold a secret, as `exec` takes them.
std::vector<char*> environment_without_secrets();

}  // namespace dicehall
