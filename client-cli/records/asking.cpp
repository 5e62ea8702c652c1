#include "client-cli/records/asking.hpp"

#include <iostream>
#include <utility>

#include "client-cli/table/reports.hpp"

namespace dicehall::client {

Asking::Asking(const Account& account) : session_(loop_, account) {
  channel_.on_online([this] { wake(); });
  loop_.run();
}

void Asking::wait_until(const std::function<bool()>& condition) {
  while (!condition()) loop_.run();
}

std::vector<message::PastGame> Asking::whole_history(const std::string& game) {
  request::History history = history_request(game);
  std::vector<message::PastGame> games;
  do {
    const auto page = ask<message::History>(history);
    games.insert(games.end(), page.games.begin(), page.games.end());
    history.before = page.next;
  } while (history.before);
  return games;
}

std::optional<DownloadFailure> await_download(decltype(download)& start, Loop& loop,
                                              const Source& source, const std::string& subject,
                                              DownloadHandlers handlers) {
  std::optional<DownloadFailure> failure;
  handlers.ended = [&](const std::optional<DownloadFailure>& failed) {
    failure = failed;
    loop.stop(EXIT_SUCCESS);
  };
  start(loop, source, subject, std::move(handlers));
  loop.run();
  return failure;
}

std::function<void(const std::string& reason)> notice_of_waiting() {
  return [is_told = std::make_shared<bool>()](const std::string& reason) {
    if (!std::exchange(*is_told, true)) std::cerr << "Waiting, since " << reason << '\n';
  };
}

}  // namespace dicehall::client
