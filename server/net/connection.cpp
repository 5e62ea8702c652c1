#include "server/net/connection.hpp"

#include <utility>

#include <boost/asio/as_tuple.hpp>
#include <boost/asio/post.hpp>
#include <netinet/tcp.h>

namespace dicehall {
namespace {

constexpr std::uint8_t final_fragment = 0x80;

void append_big_endian(std::string& bytes, std::uint64_t number, unsigned length) {
  while (length-- > 0) bytes += static_cast<char>(number >> (8 * length));
}

}  // namespace

Connection::Connection(ConnectionId id, Socket socket, Address address,
                       std::size_t max_output_bytes)
    : id_(id),
      socket_(std::move(socket)),
      address_(std::move(address)),
      resumed_(socket_.get_executor(), Steady::time_point::max()),
      max_output_bytes_(max_output_bytes) {
  SocketError ignored;  // A socket that is dead already fails its first read.
  socket_.set_option(asio::ip::tcp::no_delay(true), ignored);
  socket_.non_blocking(true, ignored);
  // Otherwise the kernel holds megabytes more for a peer that has stopped reading.
  constexpr int unsent_in_the_kernel = 128 * 1024;
  ::setsockopt(socket_.native_handle(), IPPROTO_TCP, TCP_NOTSENT_LOWAT, &unsent_in_the_kernel,
               sizeof unsent_in_the_kernel);
}

bool Connection::queue(std::string_view text, Pace pace) {
  if (stage_ == Stage::http) {
    http_answer_ = text;
    resume();
  }
  if (stage_ != Stage::websocket) return false;
  const std::size_t before = output_.size();
  append_frame(Opcode::text, text);
  if (pace == Pace::catching_up) catch_up_bytes_ += output_.size() - before;
  if (is_over_the_limit()) flush();
  return before == 0 || awaiting_writable_;
}

Task<std::string> Connection::http_answer() {
  awaits_http_answer_ = true;
  while (http_answer_.empty() && stage_ == Stage::http) co_await pause();
  awaits_http_answer_ = false;
  co_return std::exchange(http_answer_, {});
}

void Connection::flush() {
  write_some();
  if (is_over_the_limit()) close(CloseCode::policy, "too much unread output");
}

bool Connection::is_over_the_limit() const {
  return max_output_bytes_ != 0 && output_.size() > max_output_bytes_ + catch_up_bytes_;
}

void Connection::send_raw(std::string_view bytes) {
  if (stage_ == Stage::closing) return;
  output_ += bytes;
  if (bytes.starts_with(static_cast<char>(final_fragment | static_cast<int>(Opcode::close)))) {
    enter(Stage::closing);
  }
  flush();
}

void Connection::when_drained(std::function<void()> done) {
  on_drained_.push_back(std::move(done));
  if (output_.empty()) report_drained();
}

void Connection::note_activity() {
  last_active_ = Steady::now();
  pinged_ = false;
}

void Connection::ping() {
  if (stage_ != Stage::websocket || std::exchange(pinged_, true)) return;
  append_frame(Opcode::ping, "");
  flush();
}

void Connection::close(CloseCode code, std::string_view reason) {
  if (stage_ == Stage::http) abort();
  if (stage_ == Stage::closing) return;
  std::string payload;
  append_big_endian(payload, static_cast<std::uint16_t>(code), 2);
  append_frame(Opcode::close, payload.append(reason));
  enter(Stage::closing);
  output_.shrink_to_fit();
  write_some();
  resume();
}

void Connection::abort() {
  enter(Stage::closing);
  SocketError ignored;
  socket_.close(ignored);
  output_.clear();
  output_.shrink_to_fit();
  report_drained();
  resume();
}

Task<> Connection::pause() {
  if (stage_ != Stage::closing) co_await resumed_.async_wait(asio::as_tuple(use_task));
}

void Connection::enter(Stage stage) {
  stage_ = stage;
  stage_began_ = last_active_ = Steady::now();
}

/// RFC 6455, section 5.2. A server's frames are not masked.
void Connection::append_frame(Opcode opcode, std::string_view payload) {
  constexpr std::size_t longest_header = 10;
  if (output_.empty()) output_.reserve(longest_header + payload.size());
  output_ += static_cast<char>(final_fragment | static_cast<std::uint8_t>(opcode));
  if (payload.size() < 126) {
    append_big_endian(output_, payload.size(), 1);
  } else if (payload.size() <= UINT16_MAX) {
    append_big_endian(output_ += char{126}, payload.size(), 2);
  } else {
    append_big_endian(output_ += char{127}, payload.size(), 8);
  }
  output_ += payload;
}

void Connection::write_some() {
  if (awaiting_writable_ || output_.empty()) return;
  SocketError error;
  output_.erase(0, socket_.write_some(asio::buffer(output_), error));
  if (error && error != asio::error::would_block) {
    abort();
  } else if (output_.empty()) {
    // A connection that takes a catch-up is not being read from, so this is its sign of life.
    if (std::exchange(catch_up_bytes_, 0) != 0) note_activity();
    output_.shrink_to_fit();
    report_drained();
  } else {
    awaiting_writable_ = true;
    socket_.async_wait(Socket::wait_write, [self = shared_from_this()](SocketError) {
      self->awaiting_writable_ = false;
      self->write_some();
    });
  }
}

void Connection::report_drained() {
  for (auto& done : on_drained_) asio::post(socket_.get_executor(), std::move(done));
  on_drained_.clear();
}

}  // namespace dicehall
