#include "server/net/fetching.hpp"

namespace dicehall {
namespace {

std::string_view type_of(Fetch::Page page) {
  using enum Fetch::Page;
  return page == log                                  ? "application/x-ndjson"
         : page == standings_csv || page == games_csv ? "text/csv; charset=utf-8"
                                                      : "application/json";
}

Task<> serve_refusal(Responder& responder, const Refusal& refusal, bool has_token) {
  using enum http::status;
  const ErrorCode code = refusal.code();
  if (const auto wait = refusal.retry_after())
    responder.set(http::field::retry_after,
                  std::to_string(std::chrono::ceil<std::chrono::seconds>(*wait).count()));
  // A browser meets `Basic` with a prompt, which is wrong for the page's own requests.
  const bool is_unknown = code == ErrorCode::bad_password || code == ErrorCode::login_required;
  if (is_unknown)
    responder.set(http::field::www_authenticate,
                  has_token ? "Bearer" : R"(Basic realm="Dicehall", charset="UTF-8")");
  return responder.send(code == ErrorCode::rate_limited  ? too_many_requests
                        : code == ErrorCode::unavailable ? service_unavailable
                        : is_unknown                     ? unauthorized
                        : code == ErrorCode::banned      ? forbidden
                        : code == ErrorCode::damaged     ? internal_server_error
                                                         : not_found,
                        refusal.to_message({}) + "\n", "application/json");
}

}  // namespace

Task<> serve_in_turn(Driver& driver, Connection& connection, Responder& responder, Fetch fetch,
                     std::function<Task<>()> answer) {
  std::optional<Task<>> writing;
  bool has_ended = false;
  fetch.answer = [&, page = fetch.page](std::string part, bool is_last) {
    writing.emplace(page == Fetch::Page::not_the_halls
                        ? answer()
                        : responder.send_part(std::move(part), is_last, type_of(page)));
    has_ended = is_last || responder.is_whole();
    connection.resume();
    return connection.unsent_bytes();
  };
  fetch.refuse = [&, has_token =
                         fetch.credentials && fetch.credentials->token](const Refusal& refusal) {
    // Without its last chunk, the client sees that a page is cut short.
    if (!responder.has_begun()) writing.emplace(serve_refusal(responder, refusal, has_token));
    has_ended = true;
    connection.resume();
  };
  driver.hall().fetch(connection.id(), std::move(fetch));
  while (true) {
    if (!writing && !has_ended) co_await connection.pause();
    if (!writing && !has_ended) throw boost::system::system_error(asio::error::operation_aborted);
    if (has_ended) driver.hall().end_fetch(connection.id());
    if (writing) co_await std::move(*writing);
    if (has_ended) co_return;
    writing.reset();
    driver.hall().part_written(connection.id());
  }
}

}  // namespace dicehall
