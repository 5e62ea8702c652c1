// The least that a Beast server can do: it answers each action with canned bytes, of the size that
// Dicehall would send, to both seats. It parses nothing, plays nothing and stores nothing.
//
// Given a file, it is the least that a durable one can do: it writes the updates there and syncs
// them, in groups, before it sends them.

#include <array>
#include <deque>
#include <functional>
#include <iostream>
#include <optional>
#include <utility>

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket.hpp>
#include <fcntl.h>
#include <unistd.h>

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

/// Goes round a file that has its length already, so that a sync has no more than the bytes to
/// write.
class Disk {
 public:
  Disk(Executor executor, const char* file)
      : executor_(std::move(executor)), file_(::open(file, O_WRONLY | O_CREAT, S_IRUSR | S_IWUSR)) {
    write_and_sync(std::string(length, ' '));
  }

  void store(const std::string& update, std::function<void()> then) {
    filling_.bytes += update;
    filling_.sequels.push_back(std::move(then));
    if (!std::exchange(is_busy_, true)) asio::post(executor_, [this] { commit(); });
  }

 private:
  static constexpr off_t length = off_t{4} * 1024 * 1024;

  struct Group {
    std::string bytes;
    std::vector<std::function<void()>> sequels;
  };

  void commit() {
    std::swap(filling_, sealed_);
    asio::post(thread_, [this] {
      write_and_sync(sealed_.bytes);
      asio::post(executor_, [this] { committed(); });
    });
  }

  void committed() {
    for (const auto& sequel : sealed_.sequels) sequel();
    sealed_.sequels.clear();
    sealed_.bytes.clear();
    is_busy_ = !filling_.sequels.empty();
    if (is_busy_) commit();
  }

  void write_and_sync(const std::string& bytes) {
    if (offset_ + std::ssize(bytes) > length) offset_ = 0;
    if (::pwrite(file_, bytes.data(), bytes.size(), offset_) != std::ssize(bytes) ||
        ::fdatasync(file_) != 0)
      throw std::system_error(errno, std::generic_category());
    offset_ += std::ssize(bytes);
  }

  Executor executor_;
  int file_;
  off_t offset_ = 0;
  Group filling_;
  Group sealed_;
  bool is_busy_ = false;
  asio::thread_pool thread_{1};
};

/// Lives until the process ends.
class Player {
 public:
  Player(Socket socket, std::deque<Player>& all, Disk* disk)
      : stream_(std::move(socket)), all_(all), disk_(disk), number_(all.size()) {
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
      const auto announce = [this, &update] {
        send(update);
        opponent_->send(update);
      };
      disk_ != nullptr ? disk_->store(update, announce) : announce();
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
  Disk* disk_;
  std::size_t number_;
  boost::beast::flat_buffer message_;
  std::deque<const std::string*> unsent_;
  std::string created_;
  Player* opponent_ = nullptr;
  std::size_t actions_ = 0;
};

void accept(asio::basic_socket_acceptor<tcp, Executor>& acceptor, std::deque<Player>& players,
            Disk* disk) {
  acceptor.async_accept([&, disk](Error error, Socket socket) {
    if (!error) players.emplace_back(std::move(socket), players, disk);
    accept(acceptor, players, disk);
  });
}

}  // namespace

int main(int count, char** arguments) {
  asio::io_context io(1);
  asio::basic_socket_acceptor<tcp, Executor> acceptor(io.get_executor(),
                                                      {asio::ip::address_v4::loopback(), 0});
  std::optional<Disk> disk;
  if (count > 1) disk.emplace(io.get_executor(), arguments[1]);
  std::deque<Player> players;
  accept(acceptor, players, disk ? &*disk : nullptr);
  std::cout << "listening on ws://" << acceptor.local_endpoint() << "/v1/ws\n" << std::flush;
  io.run();
}
