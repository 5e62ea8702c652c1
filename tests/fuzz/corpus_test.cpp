#include "tests/fuzz/targets.hpp"
#include "tests/support/support.hpp"

namespace dicehall {
namespace {

/// Files named `refused-*` must be turned down in good order, and all others accepted.
void run_corpus(const std::string& name, bool (*target)(std::string_view)) {
  int files = 0;
  for (const auto& file :
       std::filesystem::directory_iterator(TESTS_DIRECTORY "/fuzz/corpus/" + name)) {
    ++files;
    EXPECT_EQ(target(read_file(file, 1)), !file.path().filename().string().starts_with("refused-"))
        << file;
  }
  EXPECT_GT(files, 0);
}

TEST(FuzzCorpus, Requests) {
  run_corpus("requests", fuzz_requests);
}
TEST(FuzzCorpus, Cluster) {
  run_corpus("cluster", fuzz_cluster);
}
TEST(FuzzCorpus, Properties) {
  run_corpus("properties", fuzz_properties);
}
TEST(FuzzCorpus, Logs) {
  run_corpus("log", fuzz_log);
}
TEST(FuzzCorpus, Scripts) {
  run_corpus("script", fuzz_script);
}

}  // namespace
}  // namespace dicehall
