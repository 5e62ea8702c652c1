#pragma once

#include <optional>
#include <utility>

namespace dicehall {

/// Estimates a ratio, such as wins to games, from units that are independent of each other. Games
/// that share their dice are not, so together they make one unit.
class Sample {
 public:
  using Interval = std::pair<double, double>;

  void add(double value, double weight);
  Sample& operator+=(const Sample& other);

  double value() const { return value_; }
  double weight() const { return weight_; }
  double ratio() const { return weight_ == 0 ? 0 : value_ / weight_; }
  /// Half the width of its interval at 95%. Nothing if there are too few units to tell.
  std::optional<double> margin() const;
  /// For a ratio between 0 and 1.
  Interval interval() const;
  /// The same for a share of games. As Agresti and Coull do, it adds two units that are all lost
  /// and two that are all won, so that it holds for few games and lopsided results too.
  Interval interval_of_share(double best = 1) const;

 private:
  double units_ = 0;
  double value_ = 0;
  double weight_ = 0;
  double value_squares_ = 0;
  double weight_squares_ = 0;
  double products_ = 0;
};

}  // namespace dicehall
