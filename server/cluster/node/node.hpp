#pragma once

#include "server/cluster/node/bus.hpp"
#include "server/cluster/node/locator.hpp"
#include "server/cluster/relay/host.hpp"

namespace dicehall::cluster {

/// One server of a cluster, but for its I/O. It keeps its lease, takes over tables that have no
/// owner, and joins its gateway, its host and its hall. It must outlive a commit of its work.
class Node final : private PacketSink {
 public:
  struct Surroundings {
    NodeId self{};
    Duration lease_length{};
    Sockets& sockets;
    Bus& bus;
    Ownership& ownership;
    /// Asks for the hall's work to be taken, and for a `pump`.
    std::function<void()> wake;
    std::function<void(Severity, const std::string&)> log;
  };

  /// The store took its first lease, in `recover`, no sooner than `lease_began`.
  Node(Surroundings surroundings, const HallSettings& settings, std::function<Bytes32()> random,
       const Recovered& recovered, Time now, Moment lease_began);

  Hall& hall() { return hall_; }
  Gateway& gateway() { return gateway_; }
  /// By the steady clock. The hall's time is set separately.
  void set_time(Moment now);

  // From the bus.
  void receive_packet(std::string packet);
  void receive_broadcast(const Broadcast& broadcast);
  void receive_news_of_changes();

  /// Passes on what has gathered.
  void pump();
  /// Call it once in each `beat_interval`.
  void beat();
  Duration beat_interval() const { return std::min(around_.lease_length / 10, Duration(250)); }
  /// Called while the journal is idle, after the hall has been told.
  void commit_ended(Moment began, bool succeeded);

  /// Why newcomers should go to another node, if they should.
  std::optional<std::string_view> trouble() const;
  Counts counts() const;

  /// Hands the tables over. Once it has, nothing more may be committed.
  void leave();
  bool has_left() const { return has_left_; }

 private:
  NodeId self() const override { return around_.self; }
  void send(NodeId to, std::string packet) override;

  bool may_serve() const;
  bool deliver_packets();
  void note_bus();
  void share(const Broadcast& broadcast);
  void attend_to_the_store();
  Async<> read_bulletins();
  Async<> adopt_orphans();
  void take_in(const Recovered& adopted);
  void withdraw_if_cut_off(bool others_are_on_the_bus);
  Async<> answer_and_give_up_lease();
  Async<> give_up_lease();

  Surroundings around_;
  Moment now_;
  std::vector<std::string> inbox_;
  Host host_;
  MemberHall hall_;
  Locator locator_;
  Gateway gateway_;
  std::vector<Signal> awaiting_erasures_;
  AsyncGroup reading_;
  AsyncGroup adopting_;
  AsyncGroup giving_up_;

  Moment lease_good_until_;
  Moment patient_until_;
  Moment next_check_of_orders_;
  std::optional<Moment> cut_off_since_;
  bool may_have_bulletins_ = false;
  bool has_another_committed_ = false;  ///< Since the last beat, as far as it has heard.
  bool on_bus_ = true;
  bool store_failing_ = false;
  bool is_isolated_ = false;
  bool is_giving_up_ = false;  ///< Until a commit finds the lease gone.
  bool is_leaving_ = false;
  bool has_left_ = false;
};

}  // namespace dicehall::cluster
