#include "server/cluster/relay/route.hpp"

#include "protocol/plain_act.hpp"

namespace dicehall::cluster {
namespace {

template <class Request, class... Any>
constexpr bool is_one_of = (std::is_same_v<Request, Any> || ...);

template <class Request>
void find_route(RoutedRequest& routed, const Request& request, const Player& player) {
  using enum Route::Kind;
  if constexpr (requires { request.table; }) {
    routed.route = {is_one_of<Request, request::Rematch> ? rematch : table, request.table};
  } else if constexpr (is_one_of<Request, request::Create, request::CreateTournament>) {
    if (request.key) routed.route = {.kind = key, .creator = player.id, .key = *request.key};
  } else if constexpr (is_one_of<Request, request::Queue, request::Unqueue>) {
    routed.route = {queue};
  }
  routed.overlaps = is_one_of<Request, request::Act, request::Analysis>;
}

}  // namespace

RoutedRequest RoutedRequest::read(std::string text, const ClientInfo& info, std::size_t max_depth) {
  RoutedRequest routed{std::move(text)};
  if (const auto plain = info.player ? PlainAct::read(routed.text) : std::nullopt) {
    routed.id = plain->id;
    find_route(routed, plain->act, *info.player);
    return routed;
  }
  try {
    const JsonValue message = JsonValue::parse(routed.text, max_depth);
    routed.id = read_request_id(message);
    if (info.player) {
      std::visit([&](const auto& request) { find_route(routed, request, *info.player); },
                 read_request(message));
    } else if (info.is_operator && message.find("table")) {
      routed.route = {Route::Kind::table, TableId::read(message["table"])};
    }
  } catch (const std::runtime_error&) {
    routed.route = {};
  }
  return routed;
}

}  // namespace dicehall::cluster
