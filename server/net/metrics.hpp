#pragma once

#include <chrono>
#include <string>
#include <vector>

#include <prometheus/histogram.h>

#include "server/hall/interface/counts.hpp"

namespace dicehall {

/// Times actions and commits, and writes the page for Prometheus.
class Metrics {
 public:
  using Moment = std::chrono::steady_clock::time_point;

  struct Network {
    std::size_t connections = 0;
    std::size_t unsent_bytes = 0;
    bool ready = false;
  };

  Metrics();

  /// `count` actions wait for the next commit, and the new ones among them were read at `read_at`.
  void note_waiting_actions(std::size_t count, Moment read_at) { waiting_.resize(count, read_at); }
  /// Not for one that is tried again.
  void note_commit_began() {
    committing_.swap(waiting_);
    waiting_.clear();
  }
  void note_commit_ended(Moment began, bool succeeded);
  void note_damage() { ++damage_met_; }
  /// What was committed has gone to the sockets.
  void note_sent();

  std::string page(const Counts& counts, const Network& network) const;

 private:
  prometheus::Histogram action_seconds_;
  prometheus::Histogram commit_seconds_;
  std::size_t failed_commits_ = 0;
  std::size_t damage_met_ = 0;
  std::vector<Moment> waiting_;
  std::vector<Moment> committing_;
};

}  // namespace dicehall
