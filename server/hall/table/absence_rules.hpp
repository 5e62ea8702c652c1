#pragma once

#include <cstdint>

namespace dicehall {

/// What it means at a table when a player is not there. A casual game, a competition, a rematch, a
/// rated game and a tournament's game differ in this.
struct AbsenceRules {
  enum class Cost : std::uint8_t {
    nothing,  ///< The others go on if they can, and else the table is abandoned in the end.
    cancels,  ///< The table is called off, as if it had never been.
    loses,    ///< The player loses the game.
  };

  /// Where timing out `loses`, it takes so many in a row.
  static constexpr int timeouts_to_lose = 3;

  // Before the start.
  Cost declining;   ///< Giving up a seat, whether it is taken or only kept.
  Cost not_coming;  ///< To a seat that is kept.
  // In play.
  Cost leaving;
  Cost timing_out;  ///< Where that costs `nothing`, the clock hurries an idle player instead.
  Cost stalling;    ///< Holding the game up in a way that the turn clock does not end.
};

namespace absence_rules {

using enum AbsenceRules::Cost;

// A rated game is opened with its players seated, so nobody can decline it or not come. The host's
// next game is casual, and a rematch on a long clock waits like a competition.
// clang-format off
//                                        declining  not_coming  leaving   timing_out  stalling
inline constexpr AbsenceRules casual     {nothing,   nothing,    nothing,  nothing,    nothing};
inline constexpr AbsenceRules competition{cancels,   nothing,    nothing,  nothing,    nothing};
inline constexpr AbsenceRules rematch    {cancels,   cancels,    nothing,  nothing,    nothing};
inline constexpr AbsenceRules rated      {nothing,   nothing,    loses,    loses,      nothing};
inline constexpr AbsenceRules fixture    {loses,     loses,      loses,    loses,      loses};
// clang-format on

}  // namespace absence_rules
}  // namespace dicehall
