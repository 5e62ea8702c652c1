#include "server/net/standalone.hpp"

namespace dicehall {

MakeRole standalone(Store& store) {
  return [&store](Driver& driver) { return std::make_unique<Standalone>(driver, store); };
}

}  // namespace dicehall
