#include "server/net/metrics.hpp"

#include <prometheus/text_serializer.h>

namespace dicehall {
namespace {

using prometheus::ClientMetric;
using prometheus::MetricFamily;
using prometheus::MetricType;

prometheus::Histogram::BucketBoundaries latency_buckets() {
  return {0.0005, 0.001, 0.002, 0.004, 0.008, 0.016, 0.032, 0.064, 0.125, 0.25, 0.5, 1, 2, 4};
}

double seconds_between(Metrics::Moment from, Metrics::Moment to) {
  return std::chrono::duration<double>(to - from).count();
}

/// The serializer reads the member that suits the family's type.
ClientMetric sample(std::size_t value, std::vector<ClientMetric::Label> labels = {}) {
  ClientMetric metric;
  metric.label = std::move(labels);
  metric.counter.value = metric.gauge.value = static_cast<double>(value);
  return metric;
}

}  // namespace

Metrics::Metrics() : action_seconds_(latency_buckets()), commit_seconds_(latency_buckets()) {}

void Metrics::note_commit_ended(Moment began, bool succeeded) {
  commit_seconds_.Observe(seconds_between(began, Moment::clock::now()));
  if (!succeeded) ++failed_commits_;
}

void Metrics::note_sent() {
  const Moment now = Moment::clock::now();
  for (const Moment read_at : committing_) action_seconds_.Observe(seconds_between(read_at, now));
  committing_.clear();
}

std::string Metrics::page(const Counts& counts, const Network& network) const {
  std::vector<ClientMetric> refusals;
  for (std::size_t code = 0; code < error_code_count; ++code) {
    refusals.push_back(sample(counts.refusals.at(code),
                              {{"code", std::string(to_string(static_cast<ErrorCode>(code)))}}));
  }
  std::vector<ClientMetric> faces;
  for (int face = 1; face <= die_faces; ++face) {
    faces.push_back(sample(counts.announced.faces.at(face - 1), {{"face", std::to_string(face)}}));
  }
  const auto queue = [](const char* name, std::size_t depth) {
    return sample(depth, {{"queue", name}});
  };
  using enum MetricType;
  const std::vector<MetricFamily> families{
      {"dicehall_ready", "1 if /readyz says so.", Gauge, {sample(network.ready ? 1 : 0)}},
      {"dicehall_connections", "Open connections.", Gauge, {sample(network.connections)}},
      {"dicehall_tables", "Unfinished tables.", Gauge, {sample(counts.unfinished_tables)}},
      {"dicehall_tables_in_memory",
       "Tables in memory, finished ones too.",
       Gauge,
       {sample(counts.tables_in_memory)}},
      {"dicehall_tables_set_aside",
       "Unfinished tables that could not be restored.",
       Gauge,
       {sample(counts.tables_set_aside)}},
      {"dicehall_store_short_of_room",
       "1 while new tables are refused for it.",
       Gauge,
       {sample(counts.is_short_of_room ? 1 : 0)}},
      {"dicehall_store_damage_total",
       "Queries and clean-ups that met damage.",
       Counter,
       {sample(damage_met_)}},
      {"dicehall_actions_total", "Actions announced.", Counter, {sample(counts.announced.actions)}},
      {"dicehall_refusals_total", "Requests refused.", Counter, refusals},
      {"dicehall_relayed_requests_total",
       "Requests passed to other nodes.",
       Counter,
       {sample(counts.relayed)}},
      {"dicehall_die_faces_total", "Fair dice announced.", Counter, faces},
      {"dicehall_action_seconds",
       "From reading an action to broadcasting it.",
       Histogram,
       {action_seconds_.Collect()}},
      {"dicehall_commit_seconds",
       "Time that a commit takes.",
       Histogram,
       {commit_seconds_.Collect()}},
      {"dicehall_commit_failures_total",
       "Commits that failed.",
       Counter,
       {sample(failed_commits_)}},
      {"dicehall_queue_depth",
       "What waits in each queue.",
       Gauge,
       {queue("records", counts.records_waiting), queue("messages", counts.messages_waiting),
        queue("gate", counts.waiting_at_the_gate), queue("analyses", counts.jobs_waiting),
        queue("matchmaking", counts.players_waiting)}},
      {"dicehall_unsent_bytes",
       "Output that clients have not taken.",
       Gauge,
       {sample(network.unsent_bytes)}},
  };
  return prometheus::TextSerializer().Serialize(families);
}

}  // namespace dicehall
