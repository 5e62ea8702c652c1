#include "tests/simulation/clients.hpp"

#include <utility>

#include <fmt/format.h>

namespace dicehall::simulation {

void Client::ask(const std::string& type, const std::string& fields) {
  asking_ = type;
  asked_at_ = run_.now;
  send(fmt::format(R"({{{}"type":"{}"{}{}}})", info().is_operator ? "" : R"("id":0,)", type,
                   fields.empty() ? "" : ",", fields));
}

void Client::send(const std::string& text) {
  is_paused_ = !handler_->receive(connection_, text);
}

Clients::Clients(Run& run, Auditor& auditor, std::size_t servers, ServerAt server_at)
    : run_(run), auditor_(auditor), servers_(servers), server_at_(std::move(server_at)) {
  const auto rumours = std::make_shared<Rumours>();
  for (int i = 0; i < 12; ++i) clients_.push_back(make_player(run, auditor, rumours));
  clients_.push_back(make_operator(run, auditor));
}

void Clients::step() {
  Client& client = *clients_[run_.below(clients_.size())];
  if (client.handler_ == nullptr) {
    connect(client);
  } else if (server_at_(client.server_) == nullptr) {
    return;
  } else if (client.is_closing_ || run_.strikes("dropped connections", 200)) {
    std::exchange(client.handler_, nullptr)->disconnect(client.connection_);
  } else if (client.drains_awaited_ > 0) {
    --client.drains_awaited_;
    client.handler_->drained(client.connection_);
  } else if (!client.is_paused_ && client.asking_.empty() && !run_.is_calm) {
    client.act();
  }
}

void Clients::connect(Client& client) {
  client.server_ = run_.below(servers_);
  client.handler_ = server_at_(client.server_);
  if (client.handler_ == nullptr) return;
  client.connection_ = ConnectionId{++last_id_};
  client.is_paused_ = client.is_closing_ = false;
  client.drains_awaited_ = 0;
  client.asking_.clear();
  client.connected();
  client.handler_->connect(client.connection_, client.info());
}

void Clients::lose_server(std::size_t index) {
  for (const auto& client : clients_) {
    if (client->server_ == index) client->handler_ = nullptr;
  }
}

/// A gateway holds this back until every action before it has been answered.
void Clients::ask_for_signs_of_life() {
  for (const auto& client : clients_) {
    if (find(client->connection_) == nullptr) continue;
    promise(client->asking_.empty() && !client->is_paused_, "every request is answered",
            client->asking_);
    client->ask("ping");
  }
  auditor_.note_what_is_stored();
}

void Clients::check_at_rest() {
  for (const auto& client : clients_) {
    if (find(client->connection_) == nullptr) continue;
    promise(client->asking_.empty(), "every action is answered");
    client->check_at_rest();
  }
}

Client* Clients::find(ConnectionId connection) {
  for (const auto& client : clients_) {
    if (client->connection_ == connection && client->handler_ != nullptr && !client->is_closing_)
      return client.get();
  }
  return nullptr;
}

void Clients::send(ConnectionId to, std::string_view text, Pace /*pace*/) {
  const JsonValue message = JsonValue::parse(text);
  auditor_.check_message(message, std::string(text));
  Client* client = find(to);
  if (client == nullptr) return;
  const auto re = message.find("re");
  // An operator's requests have no ids, and it is sent nothing but answers.
  const bool is_answer = client->info().is_operator || (re && re->integer() == 0);
  promise(!is_answer || !client->asking_.empty(), "a request has one answer", text);
  client->hear(message, is_answer ? std::exchange(client->asking_, "") : "");
}

void Clients::report_when_drained(ConnectionId connection) {
  if (Client* client = find(connection)) ++client->drains_awaited_;
}

void Clients::resume(ConnectionId connection) {
  if (Client* client = find(connection)) client->is_paused_ = false;
}

void Clients::expel(ConnectionId connection, std::string_view /*reason*/) {
  ++run_.totals["expulsions"];
  if (Client* client = find(connection)) client->is_closing_ = true;
}

void Clients::ask_to_reconnect(ConnectionId connection) {
  ++run_.totals["requests to reconnect"];
  if (Client* client = find(connection)) client->is_closing_ = true;
}

}  // namespace dicehall::simulation
