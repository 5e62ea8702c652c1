#include <utility>

#include <fmt/format.h>

#include "kit/proofs/proof.hpp"
#include "server/games/random_action.hpp"
#include "server/shelf/shelf.hpp"
#include "tests/simulation/clients.hpp"

namespace dicehall::simulation {
namespace {

/// A player's program. It follows one table at a time.
class CarelessPlayer final : public Client {
 public:
  CarelessPlayer(Run& run, Auditor& auditor, std::shared_ptr<Rumours> rumours)
      : Client(run), auditor_(auditor), rumours_(std::move(rumours)) {}

 private:
  void connected() override {
    is_welcomed_ = is_listening_ = is_queued_ = false;
    matches_asked_for_ = 0;
  }

  void act() override {
    if (is_welcomed_) auditor_.check_admitted(player_, run_.now);
    if (!is_welcomed_ && !code_.empty() && run_.one_in(2)) {
      ask("hello", fmt::format(R"("code":"{}")", tried_code_ = code_));
    } else if (!is_welcomed_ && !login_.empty() &&
               (token_.empty() || (!auditor_.is_being_deleted(player_) && run_.one_in(3)))) {
      ask("hello", fmt::format(R"("jwt":"{}")", jwt_with(login_)));
    } else if (!is_welcomed_) {
      tried_code_.clear();
      ask("hello", token_.empty() ? fmt::format(R"("name":"Sim{}")", run_.random())
                                  : fmt::format(R"("token":"{}")", token_));
    } else if (auditor_.is_being_deleted(player_)) {
      // A node that has missed the news would let them sit down again, as docs/cluster.md says.
      return;
    } else if (!last_act_.empty() && run_.strikes("repeated actions", 6)) {
      send(last_act_);
    } else if (run_.one_in(150)) {
      tend_the_account();
    } else if (run_.one_in(40)) {
      tend_a_tournament();
    } else if (!fixture_.empty() && !is_queued_ &&
               (!is_listening_ || !is_at_a_fixture_ || status() == "over")) {
      table_ = std::exchange(fixture_, {});
      seen_.reset();
      is_listening_ = false;
      find_a_table();
    } else if (is_queued_) {
      if (run_.one_in(40)) ask("unqueue");
    } else if (!is_listening_) {
      find_a_table();
    } else if (run_.one_in(60)) {
      chat_or_report();
    } else if (seat_ && run_.one_in(status() == "over" ? 2 : 300)) {
      ask_for_a_sequel();
    } else if (seat_ && run_.one_in(position_->find("paused") ? 2 : 80)) {
      play_the_host();
    } else if (run_.one_in(seat_ ? 100 : 10) || status() == "over") {
      ask("leave", naming_table());
      forget_table();
    } else if (status() == "open" && run_.one_in(20)) {
      ask("start",
          fmt::format(R"({},"bots":["{}"])", naming_table(), game_->strategies[0].strategy));
    } else {
      play();
    }
  }

  /// The claims of a user of the site, or nothing for a guest.
  std::string new_login() {
    return run_.one_in(3)
               ? fmt::format("'sub':'{0}','name':'Sim{0}','exp':4000000000", run_.random())
               : "";
  }

  void tend_the_account() {
    if (run_.one_in(2)) {
      ask("link");
    } else if (run_.one_in(2)) {
      ask("sign_out_others");
    } else {
      const std::string name = fmt::format("Sim{}", run_.random());
      auditor_.note_name(player_, name);
      ask("rename", fmt::format(R"("name":"{}")", name));
    }
  }

  void ask_for_a_sequel() {
    const auto& pick = any_game([](auto&) { return true; }).name;
    rematch_of_ = table_;
    ask("rematch",
        naming_table() + (run_.one_in(2) ? "" : fmt::format(R"(,"game":"{}","seats":3)", pick)));
  }

  void play_the_host() {
    const auto others = auditor_.players();
    if (position_->find("paused") || run_.one_in(4))
      return ask(position_->find("paused") ? "resume" : "pause", naming_table());
    ask("unseat",
        fmt::format(R"({},"player":"{}")", naming_table(), others.at(run_.below(others.size()))));
  }

  void chat_or_report() {
    if (const auto others = auditor_.players(); run_.one_in(2)) {
      ask("report",
          fmt::format(R"({},"player":"{}")", naming_table(), others.at(run_.below(others.size()))));
    } else {
      ask("chat", naming_table() + R"(,"text":"Hello")");
    }
  }

  void tend_a_tournament() {
    static constexpr std::array kinds{
        R"("options":{"dice":10},"house":["simple"],"starts_with":2)",
        R"("game":"pig","options":{"target":10},"system":"swiss","games_per_pair":1,"starts_with":3)",
        R"("game":"farkle","options":{"target":500},"house":["steady"],"games_per_pair":1,"starts_with":1)",
        R"("game":"chuck","options":{"rounds":2},"house":["simple"],"games_per_pair":1)"};
    const std::string it = fmt::format(R"("table":"{}")", rumours_->tournament);
    if (rumours_->tournament.empty() || run_.one_in(12)) {
      ask("create_tournament", fmt::format(R"("name":"Cup","wait_seconds":10,"key":"t{}",{})",
                                           run_.below(50), kinds.at(run_.below(kinds.size()))));
    } else if (!own_tournament_.empty() && run_.one_in(2)) {
      ask(run_.one_in(6) ? "call_off" : "start", fmt::format(R"("table":"{}")", own_tournament_));
    } else {
      ask(run_.one_in(8) ? "withdraw" : run_.one_in(4) ? "tournament" : "enter", it);
    }
  }

  std::string status() const { return position_.value()["status"].text(); }
  std::string naming_table() const { return fmt::format(R"("table":"{}")", table_); }

  void forget_table() {
    table_.clear();
    is_listening_ = false;
  }

  void find_a_table() {
    static constexpr std::array kinds{
        R"("game":"slop","seats":3,"options":{"dice":2})",
        R"("game":"slop","bots":["simple"],"options":{"dice":6})",
        R"("game":"slop","practice":{"dice":[[1,2],[3]]},"options":{"dice":9})",
        R"("game":"liars","options":{"dice":2})",
        R"("game":"liars","seats":3,"bots":["odds"],"options":{"dice":3})",
        R"("game":"yacht","bots":["skipper"])",
        R"("game":"pig","turn_seconds":86400,"options":{"target":20})",
        R"("game":"farkle","bots":["random"],"options":{"target":500})",
        R"("game":"chuck","bots":["simple"])",
        R"("game":"chuck","seats":4,"options":{"rounds":4})"};
    if (table_.empty() && !rumours_->tables.empty() && run_.one_in(2)) {
      table_ = rumours_->tables.at(run_.below(rumours_->tables.size()));
      seen_ = run_.one_in(2) ? std::optional<Seq>(0) : std::nullopt;
    }
    if (!table_.empty()) {
      if (seen_) ++run_.totals["catch-ups"];
      const bool watches = run_.one_in(8);
      ask(watches ? "watch" : "join", naming_table() +
                                          (watches && run_.one_in(2) ? R"(,"passive":true)" : "") +
                                          (seen_ ? fmt::format(R"(,"since":{})", *seen_) : ""));
    } else if (run_.one_in(2)) {
      ++matches_asked_for_;
      const GameType& game = any_game(&GameType::rated);
      const auto house =
          fmt::format(R"(,"house":"{}","house_after_seconds":1)", game.strategies[0].strategy);
      ask("queue", fmt::format(R"("game":"{}"{})", game.name, run_.one_in(4) ? house : ""));
    } else if (run_.one_in(4)) {
      ask("create", fmt::format(R"("game":"{}")", any_game([](auto&) { return true; }).name));
    } else {
      ask("create",
          fmt::format(R"("key":"{}",{})", run_.below(50), kinds.at(run_.below(kinds.size()))));
    }
  }

  const GameType& any_game(auto is_suitable) {
    const auto all = Shelf::built_in()->types();
    while (true) {
      const GameType& game = *all[run_.below(all.size())];
      if (std::invoke(is_suitable, game)) return game;
    }
  }

  void play() {
    for (const JsonValue& turn : position_.value()["waiting"].items()) {
      if (turn["seat"].integer() != seat_) continue;
      JsonWriter act;
      act.begin_message("act").field("id", ++run_.totals["actions sent"]).field("table", table_);
      RandomActions(*game_, run_.random).legal(read_as<message::Turn>(turn)).write_fields(act);
      act.field("step", turn["step"].integer()).field("entropy", std::to_string(run_.random()));
      if (run_.one_in(2)) act.field("seal", seal_of(std::to_string(run_.random())));
      last_act_ = act.end_object().take();
      if (!run_.strikes("actions that never arrive", 20)) send(last_act_);
    }
  }

  void hear(const JsonValue& message, const std::string& answered) override {
    const std::string& type = message["type"].text();
    if (type == "welcome" && !token_.empty() && message["player"].text() != player_) {
      promise(!login_.empty() && auditor_.is_being_deleted(player_),
              "a login gives the same player, until that is deleted");
      is_welcomed_ = true;
    } else if (type == "welcome") {
      if (message.find("login_until")) ++run_.totals["logins"];
      if (!tried_code_.empty()) {
        ++run_.totals["links"];
        promise(message["player"].text() == player_ && tried_code_ != used_code_,
                "a link code gives its player, once");
        used_code_ = tried_code_;
        old_token_ = token_;
      }
      token_ = message["token"].text();
      player_ = message["player"].text();
      is_welcomed_ = true;
      auditor_.check_admitted(player_, asked_at());
    } else if (type == "reported") {
      ++run_.totals["reports"];
      auditor_.check_reported(message["player"].text(), player_);
    } else if (type == "chat" && is_listening_ && message["table"].text() == table_) {
      ++run_.totals["lines of chat"];
      promise(message["number"].integer() > last_line_, "no line is told twice", message.dump());
      last_line_ = message["number"].integer();
    } else if (type == "cup") {
      auditor_.note_cup(player_, message);
      if (message["table"].text() != table_ || !is_listening_) return;
      promise(seat_.has_value(), "one who watches is told no cup", message.dump());
      awaits_cup_ = false;
    } else if (type == "link_code") {
      code_ = message["code"].text();
    } else if (type == "others_signed_out") {
      auditor_.check_revoked(old_token_);
    } else if (type == "queued" || type == "unqueued") {
      is_queued_ = type == "queued";
    } else if (type == "invited" && message.find("tournament")) {
      fixture_ = message["table"].text();
    } else if (type == "joined" && message["game"].text() == "tournament") {
      rumours_->tournament = own_tournament_ = message["table"].text();
    } else if (type == "joined") {
      hear_joined(message, answered);
    } else if (type == "ratings") {
      ++run_.totals["ratings told"];
      auditor_.note_ratings(message);
    } else if (type == "error") {
      hear_error(message, answered);
    } else if (type == "update" && is_listening_ && message["table"].text() == table_) {
      const Seq seq = message["seq"].integer();
      promise(seq <= seen_.value() + 1, "there is no gap in seq", message.dump());
      if (seq == seen_.value() + 1) follow(message);
      seen_ = std::max(seq, seen_.value());
    }
  }

  void follow(const JsonValue& update) {
    position_ = update;
    promise(!update.find("paused") || (!update.find("cause") && update["waiting"].items().empty()),
            "nobody moves in a paused game", update.dump());
    for (const JsonValue& event : update["events"].items()) {
      if (event["type"].text() == "shaken") awaits_cup_ = seat_.has_value();
      if (event["type"].text() == "lifted") awaits_cup_ = false;
      if (event["type"].text() == "paused") ++run_.totals["pauses of a game"];
      if (!event.find("by_host")) continue;
      ++run_.totals["seats taken by a host"];
      if (event["seat"].integer() != seat_) continue;
      seat_.reset();
      awaits_cup_ = false;
    }
  }

  void hear_joined(const JsonValue& joined, const std::string& answered) {
    promise(joined.find("cup").has_value() == (joined.find("shaken") && joined.find("seat")),
            "`joined` has a cup for a player, and for nobody else", joined.dump());
    if (joined.find("cup")) auditor_.note_cup(player_, joined);
    awaits_cup_ = false;
    if (answered.empty()) {
      ++run_.totals["matches"];
      promise(matches_asked_for_-- > 0, "nobody is matched unasked, or twice", joined.dump());
      promise(joined.find("seat").has_value(), "a match comes with a seat", joined.dump());
      is_queued_ = false;
    } else if (answered == "rematch") {
      ++run_.totals["rematches"];
      if (joined.find_path("evening.picked")) ++run_.totals["picks"];
      auditor_.check_rematch(rematch_of_, joined);
    }
    const bool catches_up = (answered == "join" || answered == "watch") && seen_ && !is_listening_;
    if (!catches_up || joined["table"].text() != table_) seen_ = joined["seq"].integer();
    table_ = joined["table"].text();
    game_ = &built_in_game(joined["game"].text());
    seat_ = joined.find("seat") ? std::optional(joined["seat"].integer()) : std::nullopt;
    position_ = joined;
    last_line_ = 0;
    is_at_a_fixture_ = joined.find("fixture").has_value();
    is_listening_ = true;
    if (answered != "create") return;
    rumours_->tables.push_back(table_);
    if (rumours_->tables.size() > 4) rumours_->tables.erase(rumours_->tables.begin());
  }

  void hear_error(const JsonValue& error, const std::string& answered) {
    const std::string& code = error["code"].text();
    if (error["message"].text().starts_with("too much of this")) ++run_.totals["overdue requests"];
    if (code == "muted") ++run_.totals["mutes"];
    if (code == "banned") auditor_.check_refused_as_banned(player_, asked_at());
    if (code == "bad_token" && auditor_.is_being_deleted(player_)) {
      token_.clear();
      login_ = new_login();
      code_.clear();
      last_act_.clear();
      forget_table();
      return;
    }
    promise(code != "bad_token" && code != "bad_since" && code != "no_such_table",
            "nothing that was announced is forgotten", error.dump());
    if (answered.empty()) return;
    if (code == "table_full") forget_table();
    // The outcome is unknown, so a client at a table asks for it again.
    if (code == "unavailable" || answered == "rematch") is_listening_ = false;
  }

  void check_at_rest() override {
    if (is_listening_) auditor_.check_heard(table_, seen_.value());
    promise(!is_listening_ || !awaits_cup_, "a player is told their cup", table_);
    if (is_listening_ && last_line_ != 0 && status() != "over")
      auditor_.check_chat_heard(table_, last_line_);
  }

  Auditor& auditor_;
  std::shared_ptr<Rumours> rumours_;
  std::string login_ = new_login();
  std::string token_;
  std::string old_token_;
  std::string code_;
  std::string tried_code_;
  std::string used_code_;
  PlayerId player_;
  bool is_welcomed_ = false;
  bool is_queued_ = false;
  int matches_asked_for_ = 0;

  std::string table_;
  std::string rematch_of_;
  std::string own_tournament_;
  std::string fixture_;  ///< The latest that it has been invited to.
  bool is_at_a_fixture_ = false;
  const GameType* game_ = nullptr;
  std::optional<std::int64_t> seat_;
  std::optional<Seq> seen_;
  std::int64_t last_line_ = 0;
  bool is_listening_ = false;
  bool awaits_cup_ = false;
  std::optional<JsonValue> position_;
  std::string last_act_;
};

}  // namespace

std::unique_ptr<Client> make_player(Run& run, Auditor& auditor, std::shared_ptr<Rumours> rumours) {
  return std::make_unique<CarelessPlayer>(run, auditor, std::move(rumours));
}

}  // namespace dicehall::simulation
