#pragma once

#include "client-cli/screen/line_editor.hpp"
#include "client-cli/table/complaint.hpp"

namespace dicehall::client {

/// Asks whom to report to the operator, and why.
class ComplaintForm {
 public:
  explicit ComplaintForm(std::vector<Bystander> people) : people_(std::move(people)) {}

  LineEditor::Outcome press(Key key);
  /// Once `press` has given `entered`.
  Complaint complaint() const;
  void draw(const Pane& pane) const;

 private:
  std::vector<Bystander> people_;
  /// Nobody at first, so that an Enter that was meant for the game reports nobody.
  int chosen_ = -1;
  LineEditor reason_;
};

}  // namespace dicehall::client
