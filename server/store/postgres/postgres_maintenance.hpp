#pragma once

#include "server/store/postgres/connection.hpp"
#include "server/store/store.hpp"

namespace dicehall {

class PostgresMaintenance final : public Maintenance {
 public:
  explicit PostgresMaintenance(postgres::Connection& connection) : connection_(connection) {}

  bool expire(Time cutoff) override;
  std::optional<std::int64_t> erase_player(const Player& player, std::int64_t from) override;

 private:
  postgres::Database& database() { return connection_.database(); }

  postgres::Connection& connection_;
};

}  // namespace dicehall
