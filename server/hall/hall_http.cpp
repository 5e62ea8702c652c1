// What HTTP asks of a Hall, with no session.

#include "server/hall/hall.hpp"
#include "server/hall/requests/admission.hpp"
#include "server/hall/requests/entry.hpp"
#include "server/hall/requests/handlers.hpp"
#include "server/hall/table/restore.hpp"
#include "server/tournaments/report.hpp"

namespace dicehall {
namespace {

/// One HTTP request being served. A long answer goes in parts, each of which has its own turn.
class Download {
 public:
  Download(Services& services, Fetch fetch, Signal written)
      : services_(services), fetch_(std::move(fetch)), written_(std::move(written)) {}

  Async<> serve() {
    const Tab tab{.address = fetch_.address, .kind = fetch_.route};
    const auto identify = [this](Gate::Pass& pass) { return identify_asker(pass); };
    const auto answer = [this](Gate::Pass& pass) { return send_answer(pass); };
    try {
      // Apart from the route, so that one who guesses passwords holds up no member.
      const Tab for_credentials{.address = fetch_.address, .kind = "credentials"};
      if (must_identify()) co_await services_.gate.admit(for_credentials, identify);
      co_await services_.gate.admit(tab, answer);
    } catch (const Refusal& refusal) {
      fetch_.refuse(refusal);
    }
  }

 private:
  bool is_private() const { return !services_.environment.settings.password.empty(); }

  /// On an open server it matters only to one whose neighbours have guessed too often.
  bool must_identify() const {
    return fetch_.credentials && (is_private() || services_.limiter.is_out_of_guesses(asker_));
  }

  void require_store() const {
    if (!services_.outbox.is_available()) throw services_.outbox.unavailability();
  }

  Async<> identify_asker(Gate::Pass& pass) {
    ++services_.gate.cost().messages;
    if (const auto& token = fetch_.credentials->token) {
      require_store();
      const auto player =
          co_await services_.reader.query(&Queries::player_with_token, sha256(*token));
      if (player && is_private()) require_admitted(services_, *player, *token);
      if (player) asker_.player = player->id;
      if (player) co_return;
    }
    const auto step_aside = [&pass] { pass = {}; };
    co_await require_password(services_, fetch_.address, fetch_.credentials->password, step_aside);
  }

  Async<> send_answer(Gate::Pass& pass) {
    using enum Fetch::Page;
    pass_ = &pass;
    ++services_.gate.cost().messages;
    if (fetch_.page == not_the_halls) {
      give("", true);
      co_return;
    }
    require_store();
    if (fetch_.page == leaderboard) {
      co_await send_leaderboard();
    } else if (fetch_.page == log) {
      co_await find_log();
    } else {
      co_await send_tournament();
    }
  }

  void give(std::string part, bool is_last) {
    const std::size_t bytes = fetch_.answer(std::move(part), is_last);
    ++services_.gate.cost().messages;
    services_.gate.cost().bytes += static_cast<std::int64_t>(bytes);
  }

  /// It keeps its address's place meanwhile, so that only a few downloads are under way at once.
  Async<> next_part(std::function<Async<>()> make) {
    pass_->at(Gate::by_hall).reset();
    co_await written_;
    const Tab tab{fetch_.address, "download", Tab::Sort::background};
    const auto work = [&make](Gate::Pass& /*pass*/) { return make(); };
    co_await services_.gate.admit(tab, work);
  }

  Async<> send_leaderboard() {
    const GameType& game = services_.environment.settings.game(fetch_.parameter);
    const auto standings =
        co_await services_.reader.query(&Queries::leaderboard, game.name, leaderboard_length);
    give(message_text(leaderboard_of(game, standings)) + "\n", true);
  }

  Async<> find_log() {
    const TableId table = fetch_.table;
    const Room* room = services_.rooms.find(table);
    const bool is_listed = room != nullptr && room->activity->is_listed();
    auto stored = co_await services_.reader.query(&Queries::table, table);
    if (!stored) co_await refuse_unknown_table(services_, asker_, table);
    if (!is_listed) services_.limiter.require_guesses_left(asker_);
    if (!stored->header.ends_with('}')) throw damaged_table(table);
    const Seq last = stored->last_seq;
    const std::string header = public_header(*std::exchange(stored, {}));
    // Slow readers of long logs must not keep their neighbours from short ones.
    *pass_ = {};
    const auto send = [&](Gate::Pass& pass) {
      pass_ = &pass;
      return send_log(header, last);
    };
    const Tab tab{.address = fetch_.address, .kind = last > 1000 ? "long log" : "short log"};
    co_await services_.gate.admit(tab, send);
  }

  Async<> send_log(std::string header, Seq last) {
    // With the count in it, a log that has lost its end does not pass for whole.
    header.insert(header.size() - 1, ",\"updates\":" + std::to_string(last));
    give(std::move(header) + "\n", last == 0);
    const TableId table = fetch_.table;
    Seq sent = 0;
    const auto send_page = [&]() -> Async<> {
      const Seq end = std::min(last, sent + updates_per_page);
      const auto page = co_await services_.reader.query(&Queries::updates, table, sent, end);
      if (std::ssize(page) != end - sent) throw damaged_table(table);
      std::string lines;
      for (const std::string& update : page) lines.append(update) += '\n';
      sent = end;
      give(std::move(lines), sent == last);
    };
    while (sent < last) co_await next_part(send_page);
  }

  Async<> send_tournament() {
    services_.limiter.require_guesses_left(asker_);
    tournaments::GamesCsv games;
    const auto is_whole = [&] { return fetch_.page != Fetch::Page::games_csv || games.is_whole(); };
    const auto send_part = [&]() -> Async<> {
      const auto* tournament = co_await services_.rooms.look_at(fetch_.table, games.has_begun());
      if (tournament == nullptr) co_await refuse_unknown_table(services_, asker_, fetch_.table);
      std::string part = part_of(*tournament, games);
      co_await services_.outbox.until_sent();
      give(std::move(part), is_whole());
    };
    co_await send_part();
    while (!is_whole()) co_await next_part(send_part);
  }

  std::string part_of(const tournaments::Tournament& tournament,
                      tournaments::GamesCsv& games) const {
    if (fetch_.page == Fetch::Page::standings_csv) return tournaments::standings_csv(tournament);
    if (fetch_.page == Fetch::Page::games_csv) return games.next_part(tournament);
    return message_text(report_of(tournament, {fetch_.parameter}, services_.environment.wall())) +
           "\n";
  }

  Services& services_;
  Fetch fetch_;
  Signal written_;
  Payer asker_{fetch_.address};
  Gate::Pass* pass_ = nullptr;
};

Async<> serve_download(Download download) {
  co_await download.serve();
}

}  // namespace

void Hall::fetch(ConnectionId connection, Fetch request) {
  Fetching& fetching = fetching_[connection];
  fetching.serving.add(serve_download({*services_, std::move(request), fetching.written}));
}

void Hall::part_written(ConnectionId connection) {
  fetching_.at(connection).written();
}

}  // namespace dicehall
