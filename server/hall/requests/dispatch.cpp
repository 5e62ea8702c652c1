#include "protocol/plain_act.hpp"
#include "server/hall/requests/handlers.hpp"

namespace dicehall {
namespace {

/// A client's message, which is read before its turn only if that costs little.
class Arrival {
 public:
  Arrival(Request& request, std::string_view text) : request_(request), bytes_(std::ssize(text)) {
    try {
      request.services().sessions.count_request(request.session());
    } catch (const Refusal& too_many) {
      refusal_ = too_many;
    }
    if (text.size() > longest_read_at_once) {
      unread_ = text;
    } else {
      read(text);
    }
  }

  /// Each type of request has its own lines at the gate, whatever it may do.
  Tab tab() const {
    if (refusal_ || (!act_ && !message_))
      return request_.tab(is_unread() ? "large" : "refused", {});
    if (act_) return players_tab(request::Act::type, act_->act.table);
    const std::string& type = (*message_)["type"].text();
    if (!number_of_request(type) || lacks_hello()) return request_.tab("refused", {});
    if (!request_.session().player()) {
      if (message_->find("jwt")) return request_.tab("hello by JWT", {});
      return request_.tab(message_->find("token") ? "hello again" : type, {});
    }
    const auto named = message_->find("table");
    return players_tab(type,
                       named && named->is_text() ? TableId::parse(named->text()) : std::nullopt);
  }

  bool is_unread() const { return !unread_.empty(); }

  /// Reads a large message for its tab alone. What it is parsed into is too large to wait with.
  Async<> glance(Tab& found) {
    read(unread_);
    found = tab();
    found.kind += ", large";
    message_.reset();
    co_return;
  }

  void take_in() {
    Cost& cost = request_.services().gate.cost();
    ++cost.messages;
    cost.bytes += bytes_;
    if (is_unread()) read(std::exchange(unread_, {}));
  }

  Reply serve() {
    take_in();
    if (refusal_) throw Refusal(*refusal_);
    request_.begin();
    if (!request_.session().is_operator() && lacks_hello())
      throw Refusal(ErrorCode::hello_first, R"(first send {"type":"hello","name":"..."})");
    Reply reply = act_ ? handle(request_, act_->act) : serve_message();
    co_await reply;
  }

 private:
  Tab players_tab(std::string_view of_type, std::optional<TableId> table) const {
    const std::string type(of_type);
    const bool is_in_haste =
        request_.session().haste().note_request(number_of_request(type).value(), request_.now());
    const Room* room = table ? request_.rooms().find(*table) : nullptr;
    if (table && room == nullptr) return request_.tab("archive", table);
    if (room != nullptr && room->is_in_the_crowd(request_.player().id))
      return request_.tab(type + " in a crowd", table, Tab::Sort::in_a_crowd);
    if (room != nullptr && room->is_crowded()) return request_.tab(type + " before a crowd", table);
    if (is_in_haste) return request_.tab(type + " in haste", table);
    return request_.tab(type, table, of_type == "act" ? Tab::Sort::move : Tab::Sort::usual);
  }

  Reply serve_message() {
    if (request_.session().is_operator()) {
      co_await administer(request_, *message_);
      co_return;
    }
    const request::Any asked = read_request(*message_);
    const auto call_handler = [this](const auto& specific) { return handle(request_, specific); };
    co_await std::visit(call_handler, asked);
  }

  /// A refusal carries the id if it can.
  void read(std::string_view text) {
    if (request_.session().player()) act_ = PlainAct::read(text);
    if (act_) return request_.set_id(act_->id);
    try {
      message_ = JsonValue::parse(text, request_.settings().request_depth());
      request_.set_id(read_request_id(*message_));
      static_cast<void>((*message_)["type"].text());  // So that `tab` can rely on it.
    } catch (const JsonError& error) {
      if (!refusal_) refusal_.emplace(error);
    }
  }

  bool lacks_hello() const {
    if (request_.session().player()) return false;
    if (act_) return true;  // A failed commit has undone the `hello` since.
    const std::string& type = (*message_)["type"].text();
    return type != "hello" && type != "games" && number_of_request(type);
  }

  Request& request_;
  std::int64_t bytes_;
  std::string unread_;
  std::optional<PlainAct> act_;
  std::optional<JsonValue> message_;  ///< If it is anything else.
  std::optional<Refusal> refusal_;
};

}  // namespace

Async<> dispatch(Request request, std::string_view text) {
  Arrival arrival(request, text);
  Tab tab = arrival.tab();
  const auto glance = [&] { return arrival.glance(tab); };
  const auto serve = [&] { return request.or_refuse(arrival.serve()); };
  try {
    if (arrival.is_unread()) {
      Request aside = request.detached();
      co_await aside.through_gate(tab, glance);
    }
    co_await request.through_gate(tab, serve);
  } catch (const Gate::Overdue& overdue) {
    request.services().gate.measure(tab, [&] {
      arrival.take_in();
      request.refuse(overdue);
    });
  }
  request.session().haste().note_served(request.now());
}

}  // namespace dicehall
