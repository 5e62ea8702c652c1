#pragma once

#include "client-cli/table/audience.hpp"
#include "client-cli/table/table_request.hpp"

namespace dicehall::client {

struct Question {
  std::string text;
  std::function<void()> yes;
  std::function<void()> no = [] {};
  std::string warning;  ///< Comes before it, and is given even where nobody can be asked.
};

/// Whoever is at the terminal, as the models reach them in either mode. No call closes a model
/// before it returns.
class User : public Audience {
 public:
  /// Whole lines that they have asked to read.
  virtual void show(const std::string& text) = 0;
  /// For what cannot be undone. Input from a pipe says yes.
  virtual void ask(Question question) = 0;
  /// Such as "Type `back`" or "Press b".
  virtual std::string how_to(std::string_view word, char key) const = 0;
  virtual void go_to(const TableRequest& asked) = 0;
  virtual void quit() = 0;
};

}  // namespace dicehall::client
