#pragma once

#include <functional>

#include "client-cli/screen/line_editor.hpp"
#include "client-cli/table/complaint.hpp"

namespace dicehall::client {

/// Takes all the keys of a screen while it is open, and a part of its room.
class Dialog {
 public:
  enum class Place : std::uint8_t { page, side, status_line };
  using Entered = std::function<void(const std::string&)>;

  virtual ~Dialog() = default;

  virtual Place place() const { return Place::page; }
  /// False if the key closes it.
  virtual bool press(Key key) = 0;
  virtual void draw(const Pane& pane) = 0;
  /// Whether it has lost its point, and is to close.
  virtual bool is_overtaken() const { return false; }
  /// The keys that it takes, in a few words.
  virtual std::string keys() const { return ""; }
};

/// Text to read. It scrolls, but for its last paragraph.
class TextPage final : public Dialog {
 public:
  TextPage(std::string text, Style style) : text_(std::move(text)), style_(style) {}

  bool press(Key key) override;
  void draw(const Pane& pane) override;
  std::string keys() const override { return "Up and Down scroll  Any other key goes back"; }

 private:
  std::string text_;
  Style style_;
  int first_ = 0;
};

/// Asks for a line. A blank one cancels.
class LinePrompt final : public Dialog {
 public:
  LinePrompt(std::string prompt, Entered entered)
      : prompt_(std::move(prompt)), entered_(std::move(entered)) {}

  Place place() const override { return Place::status_line; }
  bool press(Key key) override;
  void draw(const Pane& pane) override { line_.draw(pane, prompt_); }

 private:
  std::string prompt_;
  Entered entered_;
  LineEditor line_;
};

/// Asks whom to report to the operator and why, and gives that as `report` takes it.
class ComplaintForm final : public Dialog {
 public:
  ComplaintForm(std::vector<Bystander> people, Entered entered)
      : people_(std::move(people)), entered_(std::move(entered)) {}

  bool press(Key key) override;
  void draw(const Pane& pane) override;

 private:
  std::vector<Bystander> people_;
  Entered entered_;
  /// Nobody at first, so that an Enter that was meant for the game reports nobody.
  int chosen_ = -1;
  LineEditor reason_;
};

}  // namespace dicehall::client
