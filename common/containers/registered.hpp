#pragma once

#include <map>
#include <stdexcept>
#include <string>
#include <string_view>

namespace dicehall {

/// One defined at namespace scope makes a `T` known by name, so that no other file has to list it.
template <class T>
class Registered {
 public:
  Registered(std::string_view name, T item) { all().emplace(name, std::move(item)); }

  /// Null if there is none.
  static const T* find(std::string_view name) {
    const auto found = all().find(name);
    return found == all().end() ? nullptr : &found->second;
  }

  static const T& at(std::string_view name) {
    if (const T* item = find(name)) return *item;
    throw std::logic_error("no code is registered for \"" + std::string(name) + '"');
  }

 private:
  static std::map<std::string_view, T>& all() {
    static std::map<std::string_view, T> items;
    return items;
  }
};

}  // namespace dicehall
