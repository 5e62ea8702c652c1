#include "client-cli/table/sealed_shares.hpp"

#include <algorithm>
#include <chrono>
#include <fstream>
#include <utility>

#include "client-cli/session/state_file.hpp"
#include "kit/proofs/proof.hpp"
#include "protocol/requests.hpp"

namespace dicehall::client {
namespace {

constexpr std::string_view shares_extension = ".shares";

}  // namespace

SealedShares::SealedShares(const std::string& player, const std::string& table)
    : file_(state_file(player + "\n" + table, shares_extension)) {}

SealedShares::Stamp SealedShares::stamp(bool is_roll, const std::optional<Bytes32>& standing) {
  load();
  const auto is_standing = [&](const Share& share) { return sha256(share.text) == standing; };
  const auto sealed = std::ranges::find_if(shares_, is_standing);
  Stamp stamp{fresh_entropy()};
  if (sealed != shares_.end() && !is_roll) return stamp;

  // An earlier action may still be on its way with a seal, so the next share stays the same.
  const auto spare = std::ranges::find_if(
      shares_, [&](const Share& share) { return !share.is_sent && !is_standing(share); });
  std::vector<Share> kept{spare == shares_.end() ? Share{fresh_entropy()} : *spare};
  stamp.seal = seal_of(kept.front().text);
  if (sealed != shares_.end()) {
    stamp.entropy = sealed->text;
    stamp.is_new = !sealed->is_sent;
    kept.push_back({sealed->text, true});
  }
  shares_ = std::move(kept);
  save();
  return stamp;
}

/// Each time, since the player may have two clients at the table.
void SealedShares::load() {
  std::ifstream in(file_);
  if (in) shares_.clear();
  for (Share share; in >> share.text >> share.is_sent && is_valid_entropy(share.text);)
    shares_.push_back(share);
}

/// Where nothing can be saved, the shares last as long as the client.
void SealedShares::save() const {
  std::string text;
  for (const Share& share : shares_) text += share.text + (share.is_sent ? " 1\n" : " 0\n");
  std::error_code ignored;
  if (save_state(file_, text)) std::filesystem::remove(file_, ignored);
}

void SealedShares::discard() const {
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
