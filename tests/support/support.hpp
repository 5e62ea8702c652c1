#pragma once

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <string>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "common/files/text_file.hpp"
#include "common/json/json_value.hpp"
#include "common/json/json_writer.hpp"
#include "protocol/refusal.hpp"

namespace dicehall {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;

inline std::filesystem::path cases_directory() {
  const char* given = std::getenv("DICEHALL_CASES");
  return given != nullptr ? given : TESTS_DIRECTORY "/cases";
}

inline std::string read_case(const std::filesystem::path& name) {
  return read_file(cases_directory() / name, 64);
}

inline std::int64_t number_from_environment(const char* name, std::int64_t otherwise) {
  const char* given = std::getenv(name);
  return given != nullptr ? std::stoll(given) : otherwise;
}

/// Single quotes stand for double ones, to keep JSON in tests readable.
inline std::string with_quotes(std::string text) {
  std::ranges::replace(text, '\'', '"');
  return text;
}

inline JsonValue json(const std::string& text) {
  return JsonValue::parse(with_quotes(text));
}

template <class Write>
std::string written(Write write) {
  JsonWriter writer;
  write(writer);
  return writer.take();
}

inline std::string failure_of_refusal(const Refusal& refusal) {
  return std::string(to_string(refusal.code())) + ": " + refusal.what();
}

/// What `attempt` throws: "code: message" for what refuses a request, else the message, or "nothing
/// thrown".
template <class Attempt>
std::string failure_of(Attempt attempt) {
  try {
    attempt();
  } catch (const Refusal& refusal) {
    return failure_of_refusal(refusal);
  } catch (const JsonError& error) {
    return failure_of_refusal(Refusal(error));
  } catch (const std::runtime_error& error) {
    return error.what();
  }
  return "nothing thrown";
}

}  // namespace dicehall
