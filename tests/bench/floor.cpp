// The least that a Beast server can do: it answers each action with canned bytes, of the size that
// Dicehall would send, to both seats. It parses nothing, plays nothing and stores nothing.

#include <array>
#include <deque>
#include <iostream>
#include <utility>

#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket.hpp>

namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using Error = boost::system::error_code;
using Executor = asio::io_context::executor_type;
using Socket = asio::basic_stream_socket<tcp, Executor>;

std::string canned(const std::string& type, int seat, const std::string& action,
                   std::size_t bytes) {
  std::string text =
      R"({"type":")" + type + R"(","cause":{},"status":"playing","waiting":[{"seat":)" +
      std::to_string(seat) + R"(,"step":0,"actions":[")" + action + R"("]}],"pad":")";
  text.resize(bytes - 2, 'x');
  return text + "\"}";
}

/// The mean sizes of Dicehall's updates for a roll and for a decision in these games.
constexpr std::size_t roll_bytes = 658;
constexpr std::size_t decision_bytes = 446;
const std::array updates{
    canned("update", 0, "keep", roll_bytes), canned("update", 1, "roll", decision_bytes),
    canned("update", 1, "keep", roll_bytes), canned("update", 0, "roll", decision_bytes)};
const std::string joined = canned("joined", 0, "roll", roll_bytes);
const std::string welcome = R"({"type":"welcome"})";
const std::string seated =
    R"({"type":"update","cause":null,"status":"playing","waiting":[{"seat":0,"step":0,"actions":["roll"]}]})";

/// Lives until the process ends.
class Player {
 public:
  Player(Socket socket, std::deque<Player>& all)
      : stream_(std::move(socket)), all_(all), number_(all.size()) {
    stream_.next_layer().set_option(tcp::no_delay(true));
    stream_.async_accept([this](Error error) {
      if (!error) read();
    });
  }

 private:
  void read() {
    stream_.async_read(message_, [this](Error error, std::size_t length) {
      if (error) return;
      answer({static_cast<const char*>(message_.data().data()), length});
      message_.clear();
      read();
    });
  }

  void answer(std::string_view request) {
    constexpr std::string_view table_key = R"("table":")";
    if (opponent_ != nullptr) {
      const std::string& update = updates.at(actions_++ % updates.size());
      opponent_->actions_ = actions_;
      send(update);
      opponent_->send(update);
    } else if (const auto table = request.find(table_key); table != std::string_view::npos) {
      opponent_ = &all_.at(std::stoul(std::string(request.substr(table + table_key.size()))));
      opponent_->opponent_ = this;
      opponent_->send(seated);
      send(joined);
    } else if (request.find("create") != std::string_view::npos) {
      created_ = R"({"type":"joined","waiting":[],"table":")" + std::to_string(number_) + "\"}";
      send(created_);
    } else {
      send(welcome);
    }
  }

  void send(const std::string& text) {
    unsent_.push_back(&text);
    if (unsent_.size() == 1) write();
  }

  void write() {
    stream_.async_write(asio::buffer(*unsent_.front()),
                        [this](Error error, std::size_t /*length*/) {
                          unsent_.pop_front();
                          if (!error && !unsent_.empty()) write();
                        });
  }

  boost::beast::websocket::stream<Socket, false> stream_;
  std::deque<Player>& all_;
  std::size_t number_;
  boost::beast::flat_buffer message_;
  std::deque<const std::string*> unsent_;
  std::string created_;
  Player* opponent_ = nullptr;
  std::size_t actions_ = 0;
};

void accept(asio::basic_socket_acceptor<tcp, Executor>& acceptor, std::deque<Player>& players) {
  acceptor.async_accept([&](Error error, Socket socket) {
    if (!error) players.emplace_back(std::move(socket), players);
    accept(acceptor, players);
  });
}

}  // namespace

int main() {
  asio::io_context io(1);
  asio::basic_socket_acceptor<tcp, Executor> acceptor(io.get_executor(),
                                                      {asio::ip::address_v4::loopback(), 0});
  std::deque<Player> players;
  accept(acceptor, players);
  std::cout << "listening on ws://" << acceptor.local_endpoint() << "/v1/ws\n" << std::flush;
  io.run();
}
