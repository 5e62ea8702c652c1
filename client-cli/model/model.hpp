#pragma once

#include <deque>

#include "client-cli/model/user.hpp"
#include "client-cli/model/user_command.hpp"

namespace dicehall::client {

/// What the models of a table and of a tournament share: they pass remarks on, and keep the latest.
class Model : public Audience {
 public:
  explicit Model(User& user) : user_(user) {}

  void tell(const Remark& remark) override {
    constexpr std::size_t max_remarks = 200;
    if (remark.kind != Remark::Kind::refusal) remarks_.push_front(remark);
    if (remarks_.size() > max_remarks) remarks_.pop_back();
    if (!remark.dice.empty()) last_roll_ = remark;
    user_.tell(remark);
  }
  void changed() override { user_.changed(); }

  /// Newest first, and without the refusals.
  const std::deque<Remark>& remarks() const { return remarks_; }
  const std::optional<Remark>& last_roll() const { return last_roll_; }

 protected:
  User& user_;

 private:
  std::deque<Remark> remarks_;
  std::optional<Remark> last_roll_;
};

}  // namespace dicehall::client
