#include "client-cli/net/loop.hpp"

#include <utility>

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>

namespace dicehall::client {
namespace {

void await_signals(const std::shared_ptr<boost::asio::signal_set>& signals,
                   std::function<void()> handler) {
  signals->async_wait([signals, handler = std::move(handler)](auto error, int /*signal*/) {
    if (error) return;
    handler();
    await_signals(signals, handler);
  });
}

}  // namespace

Loop::Loop() : io_(std::make_unique<boost::asio::io_context>(1)) {}

Loop::~Loop() = default;

int Loop::run() {
  const auto keep_running = boost::asio::make_work_guard(*io_);
  io_->restart();
  io_->run();
  return exit_status_;
}

void Loop::stop(int exit_status) {
  exit_status_ = exit_status;
  io_->stop();
}

void Loop::post(std::function<void()> task) {
  boost::asio::post(*io_, std::move(task));
}

void Loop::after(std::chrono::nanoseconds delay, std::function<void()> task) {
  const auto timer = std::make_shared<boost::asio::steady_timer>(*io_, delay);
  timer->async_wait([timer, task = std::move(task)](auto error) {
    if (!error) task();
  });
}

void Loop::on_signal(int signal, std::function<void()> handler) {
  await_signals(std::make_shared<boost::asio::signal_set>(*io_, signal), std::move(handler));
}

}  // namespace dicehall::client
