add_library(dicehall_offline STATIC arena.cpp recorded_rolls.cpp replay.cpp transcript.cpp)
target_link_libraries(dicehall_offline PUBLIC dicehall_table PRIVATE Threads::Threads)
