#include "server/cluster/locator.hpp"

#include <utility>

namespace dicehall::cluster {

void Locator::locate(Subject subject, Located located) {
  subjects_.push_back(std::move(subject));
  gathered_.push_back(std::move(located));
}

void Locator::ask() {
  if (subjects_.empty() || std::exchange(is_asking_, true)) return;
  asked_ = std::exchange(gathered_, {});
  const auto owners = std::make_shared<std::vector<std::optional<NodeId>>>();
  hall_().consult([this, owners, subjects = std::exchange(subjects_, {})](
                      Store& /*store*/) { *owners = find_owners(store_, self_, subjects); },
                  [this, owners] {
                    is_asking_ = false;
                    const auto asked = std::exchange(asked_, {});
                    for (std::size_t i = 0; i < asked.size(); ++i) asked[i](owners->at(i));
                  });
}

void Locator::give_up() {
  subjects_.clear();
  for (const Located& located : std::exchange(gathered_, {})) located({});
  for (const Located& located : std::exchange(asked_, {})) located({});
}

}  // namespace dicehall::cluster
