#include "tools/dice_test/dice_test.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <boost/math/distributions/binomial.hpp>
#include <boost/math/distributions/chi_squared.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace dicehall {
namespace {

constexpr double significance = 1e-6;

double real(std::int64_t count) {
  return static_cast<double>(count);
}

double chi_squared_p_value(double statistic, double degrees_of_freedom) {
  return cdf(complement(boost::math::chi_squared(degrees_of_freedom), statistic));
}

double chi_squared_term(std::int64_t observed, double expected) {
  return expected == 0 ? 0 : std::pow(real(observed) - expected, 2) / expected;
}

std::string two_decimals(std::int64_t hundredths) {
  return fmt::format("{}.{:02}", hundredths / 100, hundredths % 100);
}

}  // namespace

void PairCounts::add(std::int64_t first, std::int64_t second) {
  if (is_face(first) && is_face(second)) ++counts_.at(first - 1).at(second - 1);
}

double PairCounts::p_value() const {
  std::array<double, die_faces> rows{};
  std::array<double, die_faces> columns{};
  for (int row = 0; row < die_faces; ++row) {
    for (int column = 0; column < die_faces; ++column) {
      rows.at(row) += real(counts_.at(row).at(column));
      columns.at(column) += real(counts_.at(row).at(column));
    }
  }
  const double total = std::max(1.0, std::accumulate(rows.begin(), rows.end(), 0.0));
  double statistic = 0;
  for (int row = 0; row < die_faces; ++row) {
    for (int column = 0; column < die_faces; ++column) {
      const double expected = rows.at(row) * columns.at(column) / total;
      statistic += chi_squared_term(counts_.at(row).at(column), expected);
    }
  }
  return chi_squared_p_value(statistic, (die_faces - 1) * (die_faces - 1));
}

void DiceTest::add_roll(std::int64_t value) {
  // Pairs do not overlap, so that they are independent trials.
  if (++rolls_ % 2 == 0) successive_.add(recent_.front(), value);
  const auto face = static_cast<std::uint8_t>(is_face(value) ? value : 0);
  if (face != 0) {
    ++counts_.at(face - 1);
    for (std::size_t i = 0; i < max_lag; ++i) repeats_[i] += recent_[i] == face ? 1 : 0;
  }
  std::shift_right(recent_.begin(), recent_.end(), 1);
  recent_.front() = face;
}

void DiceTest::add_tally(std::int64_t value, std::int64_t count) {
  has_order_ = false;
  rolls_ += count;
  if (is_face(value)) counts_.at(value - 1) += count;
}

void DiceTest::add_thrown_together(int first, int second) {
  (thrown_together_ ? *thrown_together_ : thrown_together_.emplace()).add(first, second);
}

void DiceTest::add_separate_sources(int first, int second) {
  (separate_sources_ ? *separate_sources_ : separate_sources_.emplace()).add(first, second);
}

DiceTest::Report DiceTest::report() const {
  Report report{.text = classic_report(), .passed = true};
  const auto add_line = [&](std::string_view test, const std::string& figure, bool passed) {
    report.text += fmt::format("{:<36}{:<16}{}\n", test, figure, passed ? "pass" : "FAIL");
    report.passed = report.passed && passed;
  };
  const auto add_test = [&](std::string_view test, double p) {
    add_line(test, fmt::format("p = {:.3g}", p), p >= significance);
  };
  report.text += '\n';
  add_line("Values outside 1-6", std::to_string(rolls_ - valid_rolls()), rolls_ == valid_rolls());
  add_test("Faces are equally likely", uniformity_p_value());
  if (has_order_) {
    add_test("Successive rolls are independent", successive_.p_value());
    add_test("Rolls do not repeat in a cycle", repetition_p_value());
  } else {
    report.text += "The order of the rolls is not tested: a tally has none.\n";
  }
  if (thrown_together_) add_test("Dice in one throw are independent", thrown_together_->p_value());
  if (separate_sources_) add_test("Separate tables are independent", separate_sources_->p_value());
  report.text += fmt::format("Verdict: {} ({} rolls; a test fails at p < {})\n",
                             report.passed ? "PASS" : "FAIL", rolls_, significance);
  return report;
}

std::string DiceTest::classic_report() const {
  const std::int64_t mean = valid_rolls() / die_faces;
  std::vector<std::string> shares;
  double squares = 0;
  double largest_square = 0;
  for (const std::int64_t count : counts_) {
    shares.push_back(two_decimals((200 * count + rolls_) / (2 * rolls_)));
    const double square = real(count - mean) * real(count - mean);
    squares += square;
    largest_square = std::max(largest_square, square);
  }
  std::string text = fmt::format("Counts: {}\nDistribution: {}\nmean: {}.00, std dev: {}\n",
                                 fmt::join(counts_, " "), fmt::join(shares, " "), mean,
                                 two_decimals(std::llround(100 * std::sqrt(squares / die_faces))));
  // Over two deviations, compared as squares so that no rounding decides it.
  if (largest_square * die_faces > 4 * squares) text += "Die failed to be randomly distributed\n";
  if (std::ranges::count(counts_, 0) != 0) text += "A facet has a zero count\n";
  return text;
}

std::int64_t DiceTest::valid_rolls() const {
  return std::accumulate(counts_.begin(), counts_.end(), std::int64_t{0});
}

double DiceTest::uniformity_p_value() const {
  double statistic = 0;
  for (const std::int64_t count : counts_) {
    statistic += chi_squared_term(count, real(valid_rolls()) / die_faces);
  }
  return chi_squared_p_value(statistic, die_faces - 1);
}

/// A fair die matches any earlier roll one time in six. The worst lag's p is multiplied by the
/// number of lags, since looking at many makes one of them likely to stand out.
double DiceTest::repetition_p_value() const {
  double smallest = 1;
  for (std::size_t i = 0; i < max_lag; ++i) {
    if (repeats_.at(i) == 0) continue;
    const boost::math::binomial fair(real(rolls_) - static_cast<double>(i + 1), 1.0 / die_faces);
    smallest = std::min(smallest, cdf(complement(fair, real(repeats_.at(i) - 1))));
  }
  return std::min(1.0, smallest * max_lag);
}

DiceTest test_dice(const std::function<std::unique_ptr<Dice>()>& make_dice, std::int64_t rolls,
                   const std::function<void(std::int64_t)>& progress) {
  constexpr std::int64_t progress_interval = 50'000;
  const auto die = make_dice();
  const auto pair_of_dice = make_dice();
  const auto neighbour = make_dice();
  DiceTest test;
  while (test.rolls() < rolls) {
    const int face = die->roll({}, 1).at(0);
    const std::vector<int> pair = pair_of_dice->roll({}, 2);
    test.add_roll(face);
    test.add_thrown_together(pair.at(0), pair.at(1));
    test.add_separate_sources(face, neighbour->roll({}, 1).at(0));
    if (test.rolls() % progress_interval == 0) progress(test.rolls());
  }
  return test;
}

}  // namespace dicehall
