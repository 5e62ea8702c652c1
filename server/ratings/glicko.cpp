#include "server/ratings/glicko.hpp"

#include <cmath>
#include <numbers>

#include <boost/math/tools/roots.hpp>

namespace dicehall {
namespace {

// The names are the paper's.
constexpr double scale = 173.7178;
constexpr double tau = 0.5;

double square(double x) {
  return x * x;
}
double mu_of(const Rating& rating) {
  return (rating.value - Rating{}.value) / scale;
}
double phi_of(const Rating& rating) {
  return rating.deviation / scale;
}
double g(double phi) {
  return 1 / std::sqrt(1 + 3 * square(phi / std::numbers::pi));
}

double new_volatility(double sigma, double phi, double v, double delta) {
  const double a = std::log(square(sigma));
  const auto f = [&](double x) {
    const double spread = square(phi) + v + std::exp(x);
    return std::exp(x) * (square(delta) - spread) / (2 * square(spread)) - (x - a) / square(tau);
  };
  // f falls through zero, so widening around a brackets the root.
  double width = tau;
  while (f(a - width) < 0 || f(a + width) > 0) width += tau;
  const auto is_close = [](double low, double high) { return high - low < 1e-9; };
  return std::exp(boost::math::tools::bisect(f, a - width, a + width, is_close).first / 2);
}

}  // namespace

Rating rate(const Rating& before, std::span<const RatedGame> games) {
  double information = 0;
  double surprise = 0;
  for (const RatedGame& game : games) {
    const double weight = g(phi_of(game.opponent));
    const double expected = 1 / (1 + std::exp(-weight * (mu_of(before) - mu_of(game.opponent))));
    information += square(weight) * expected * (1 - expected);
    surprise += weight * (game.score - expected);
  }
  const double v = 1 / information;
  const double sigma = new_volatility(before.volatility, phi_of(before), v, v * surprise);
  const double phi = 1 / std::sqrt(1 / (square(phi_of(before)) + square(sigma)) + information);
  return {before.value + scale * square(phi) * surprise, scale * phi, sigma};
}

}  // namespace dicehall
