#include "client-cli/table/share_chain.hpp"

#include <chrono>
#include <fstream>

#include <fmt/format.h>

#include "client-cli/session/state_file.hpp"
#include "kit/proofs/proof.hpp"

namespace dicehall::client {
namespace {

constexpr std::string_view shares_extension = ".shares";
constexpr int shares_in_a_chain = 256;

}  // namespace

ShareChain::ShareChain(const std::string& player, const std::string& table)
    : file_(state_file(player + "\n" + table, shares_extension)) {}

std::string ShareChain::Chain::share() const {
  std::string text = seed;
  for (int left = depth; left > 0; --left) text = seal_of(text);
  return text;
}

ShareChain::Share ShareChain::next(const std::optional<Bytes32>& standing) {
  const std::string seal = standing ? to_hex(*standing) : "none";
  if (can_save_) load();
  // A roll that was refused or lost goes again as it was, or the server could pick among tries.
  if (chain_ && chain_->against == seal) return {chain_->share(), false};
  const bool goes_on = chain_ && chain_->depth > 0 && chain_->share() == seal;
  const Chain fresh{to_hex(random_bytes()), shares_in_a_chain - 1, seal};
  chain_ = goes_on ? Chain{chain_->seed, chain_->depth - 1, seal} : fresh;
  if (can_save_ &&
      save_state(file_, fmt::format("{} {} {}\n", chain_->seed, chain_->depth, seal))) {
    // The file would call that share unsent. A new chain lasts as long as the client.
    can_save_ = false;
    chain_ = fresh;
  }
  return {chain_->share()};
}

/// Each time, since the player may have two clients at the table.
void ShareChain::load() {
  std::ifstream in(file_);
  Chain kept;
  const bool is_whole = in >> kept.seed >> kept.depth >> kept.against && from_hex(kept.seed) &&
                        kept.depth >= 0 && kept.depth < shares_in_a_chain;
  chain_ = is_whole ? std::optional(kept) : std::nullopt;
}

void ShareChain::discard() const {
  namespace fs = std::filesystem;
  // A slow game can take weeks between two rolls of one player.
  const auto long_ago = fs::file_time_type::clock::now() - std::chrono::days(365);
  std::error_code ignored;
  fs::remove(file_, ignored);
  for (const auto& entry : fs::directory_iterator(file_.parent_path(), ignored)) {
    if (entry.path().extension() == shares_extension && entry.last_write_time(ignored) < long_ago)
      fs::remove(entry, ignored);
  }
}

}  // namespace dicehall::client
