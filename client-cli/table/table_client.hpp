#pragma once

#include "client-cli/table/chat.hpp"
#include "client-cli/table/dice_check.hpp"
#include "client-cli/table/moves.hpp"
#include "client-cli/table/rematch_offer.hpp"
#include "client-cli/table/table_view.hpp"
#include "protocol/action.hpp"

namespace dicehall::client {

/// The client's side of one table, seated or watching. It keeps the view whole across lost
/// connections, checks every roll, and sends each action so that it is applied once.
class TableClient {
 public:
  struct Mishaps {
    Refused action_refused = unheeded;
    /// There is no way back to the table.
    Refused lost = throw_refusal;
  };

  TableClient(Session& session, const message::Joined& joined, Audience& audience, Mishaps mishaps);

  /// Called once, when the audience is ready for remarks.
  void begin();

  const TableView& view() const { return view_; }
  /// Whether the view is up to date and none of its requests awaits its answer.
  bool is_settled() const {
    return channel_.is_settled() && !present_ && !past_ && offer_.is_settled() &&
           chat_.is_settled() && !view_.awaits_cup();
  }
  /// Whether the updates from before the client came are still on their way.
  bool is_recalling() const { return past_.has_value(); }
  bool is_leaving() const { return leaving_; }
  bool keeps_a_seat() const { return view_.seat && !view_.is_over() && !leaving_; }
  const RematchOffer& rematch_offer() const { return offer_; }
  const Catalog& catalog() const { return session_.catalog(); }
  const DiceCheck& dice() const { return dice_; }
  int failed_proofs() const { return failed_proofs_; }
  /// How many moves the clock has made for the viewer.
  int timeouts() const { return timeouts_; }
  /// The error code of the last action; empty unless it was refused.
  std::optional<ErrorCode> last_refusal() const { return last_refusal_; }

  /// For the full screen, which keeps it up.
  Selection& selection() { return selection_; }
  const Selection& selection() const { return selection_; }
  Chat& chat() { return chat_; }
  /// For anything else that is to be asked about the table.
  Channel& channel() { return channel_; }
  void act(const Action& action);
  /// Takes the seat back from the clock, without making a move.
  void come_back() { rejoin(false); }
  void start(const std::vector<std::string>& bots);
  void leave(const std::function<void()>& left);
  /// Once the game is over or left: calls `task` when the view has any ratings that it will get.
  void after_ratings(std::function<void()> task);
  /// Gives lines of text about the whole game's dice, unless it is practice.
  void fetch_verdict(std::function<void(const std::string&)> fetched);

 private:
  void rejoin(bool afresh);
  void finish_catching_up();
  void finish_recalling();
  void take_update(const Update& update);
  void take_cup(const message::Faces& dice);
  void apply(const Update& update);
  void take_ratings(const std::optional<BySeat<message::RatingChange>>& ratings);
  void note_presence(const message::Presence& presence);
  std::vector<Bystander> seated() const;
  std::string speaker_of(const message::Chat& line, bool is_live) const;

  Session& session_;
  Audience& audience_;
  Mishaps mishaps_;
  TableView view_;
  Selection selection_;
  Channel channel_;
  DiceCheck dice_;
  std::optional<message::Joined> present_;  ///< The `joined` where a catch-up ends.
  std::optional<std::vector<message::Update>>
      past_;  ///< The `recent` updates, until all have come.
  RematchOffer offer_;
  Chat chat_;
  std::int64_t rejoin_request_ = 0;
  struct {
    std::int64_t id = -1;
    std::int64_t step = -1;
  } action_;  ///< The latest sent.
  std::function<void()> after_ratings_;
  bool leaving_ = false;
  int failed_proofs_ = 0;
  int timeouts_ = 0;
  std::optional<ErrorCode> last_refusal_;
};

}  // namespace dicehall::client
