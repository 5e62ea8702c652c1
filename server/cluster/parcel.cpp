#include "server/cluster/parcel.hpp"

namespace dicehall::cluster {
namespace {

template <class Request, class... Any>
constexpr bool is_one_of = (std::is_same_v<Request, Any> || ...);

template <class Request>
void address_parcel(Parcel& parcel, const Request& request, const Player& player) {
  using enum Subject::Kind;
  if constexpr (requires { request.table; }) {
    parcel.subject = {is_one_of<Request, request::Rematch> ? rematch : table, request.table};
  } else if constexpr (is_one_of<Request, request::Create>) {
    if (request.key) parcel.subject = {.kind = key, .creator = player.id, .key = *request.key};
  } else if constexpr (is_one_of<Request, request::Queue, request::Unqueue>) {
    parcel.subject = {queue};
  }
  if constexpr (requires { request.since; }) parcel.since = request.since;
  parcel.overlaps = is_one_of<Request, request::Act, request::Analysis>;
}

}  // namespace

Parcel Parcel::read(std::string_view text, const Caller& caller, std::size_t max_depth) {
  Parcel parcel{std::string(text)};
  try {
    const JsonValue message = JsonValue::parse(text, max_depth);
    parcel.id = read_request_id(message);
    if (caller.player) {
      std::visit([&](const auto& request) { address_parcel(parcel, request, *caller.player); },
                 read_request(message));
    } else if (caller.is_operator && message.find("table")) {
      parcel.subject = {Subject::Kind::table, read_table_id(message["table"])};
    }
  } catch (const std::runtime_error&) {
    parcel.subject = {};
  }
  return parcel;
}

}  // namespace dicehall::cluster
