#include "client-cli/table/complaint.hpp"

#include <algorithm>

#include <boost/algorithm/string/trim.hpp>
#include <fmt/format.h>

#include "common/files/text_file.hpp"
#include "common/text/text.hpp"

namespace dicehall::client {
namespace {

/// The length of `words` if the text begins with all of them, in any case, and otherwise 0.
std::size_t leading_match(const std::string& text, const std::string& words) {
  return ascii_lowercase(text + " ").starts_with(ascii_lowercase(words + " ")) ? words.size() : 0;
}

std::string how_to_report(const std::vector<Bystander>& people) {
  std::string text = "Type `report NAME [REASON]`, or give the tag in place of the name:\n";
  for (const Bystander& one : people) text += "  " + one.line() + "\n";
  return text.append(Complaint::what_is_sent);
}

}  // namespace

std::string Bystander::tag() const {
  constexpr std::size_t enough_of_an_id = 5;
  return "#" + printable(player.substr(0, enough_of_an_id));
}

std::string Bystander::line() const {
  return fmt::format("{}  <{}>{}{}", tag(), name, last_words.empty() ? "" : " ", last_words);
}

Complaint Complaint::read(const std::string& typed, const std::vector<Bystander>& people) {
  if (people.empty()) throw BadInput(std::string(nobody));
  for (const Bystander& one : people) {
    if (const std::size_t length = leading_match(typed, one.player); length != 0)
      return {one, boost::trim_copy(typed.substr(length))};
  }
  // A tag comes first, or a player could shift the blame by taking another's tag for a name.
  const bool is_tag = std::ranges::any_of(
      people, [&](const Bystander& one) { return leading_match(typed, one.tag()) != 0; });
  std::vector<Bystander> meant;
  std::size_t length = 0;
  for (const Bystander& one : people) {
    const std::size_t matched = leading_match(typed, is_tag ? one.tag() : one.name);
    if (matched != 0) meant.push_back(one);
    length = std::max(length, matched);
  }
  if (meant.size() > 1) throw BadInput("Which one? " + how_to_report(meant));
  if (meant.empty())
    throw BadInput((typed.empty() ? "" : "Nobody else here has that name. ") +
                   how_to_report(people));
  return {meant.front(), boost::trim_copy(typed.substr(length))};
}

std::string Complaint::receipt() const {
  return fmt::format("Your report of {} has gone to the operator, with the latest chat.",
                     about.name);
}

}  // namespace dicehall::client
