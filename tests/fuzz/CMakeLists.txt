add_library(dicehall_fuzz_targets STATIC cluster_target.cpp targets.cpp)
target_link_libraries(dicehall_fuzz_targets PUBLIC dicehall_game_check dicehall_node dicehall_replay
                                                   dicehall_store dicehall_transcript)

if(DICEHALL_SANITIZE MATCHES fuzzer)
  foreach(target requests cluster properties log script)
    add_executable(fuzz-${target} main.cpp)
    target_compile_definitions(fuzz-${target} PRIVATE FUZZ_TARGET=fuzz_${target})
    target_link_libraries(fuzz-${target} PRIVATE dicehall_fuzz_targets -fsanitize=fuzzer)
  endforeach()
endif()
