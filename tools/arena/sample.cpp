#include "tools/arena/sample.hpp"

#include <algorithm>
#include <cmath>

#include <boost/math/distributions/students_t.hpp>

namespace dicehall {

void Sample::add(double value, double weight) {
  ++units_;
  value_ += value;
  weight_ += weight;
  value_squares_ += value * value;
  weight_squares_ += weight * weight;
  products_ += value * weight;
}

Sample& Sample::operator+=(const Sample& other) {
  units_ += other.units_;
  value_ += other.value_;
  weight_ += other.weight_;
  value_squares_ += other.value_squares_;
  weight_squares_ += other.weight_squares_;
  products_ += other.products_;
  return *this;
}

std::optional<double> Sample::margin() const {
  if (units_ < 2 || weight_ == 0) return {};
  const double residual_squares =
      value_squares_ - 2 * ratio() * products_ + ratio() * ratio() * weight_squares_;
  const double t = quantile(boost::math::students_t(units_ - 1), 0.975);
  return t * std::sqrt(std::max(0.0, residual_squares) * units_ / (units_ - 1)) / weight_;
}

Sample::Interval Sample::interval() const {
  const double half = margin().value_or(1);
  return {std::max(0.0, ratio() - half), std::min(1.0, ratio() + half)};
}

Sample::Interval Sample::interval_of_share(double best) const {
  Sample padded = *this;
  const double usual_weight = weight_ / units_;
  for (const double share : {0.0, 0.0, best, best}) padded.add(share * usual_weight, usual_weight);
  const auto [low, high] = padded.interval();
  return {low, std::min(best, high)};
}

}  // namespace dicehall
