add_library(dicehall_offline STATIC
  arena.cpp
  cells.cpp
  recorded_rolls.cpp
  replay.cpp
  roll_layout.cpp
  soundness.cpp)
target_link_libraries(dicehall_offline
  PUBLIC dicehall_files dicehall_reports dicehall_table
  PRIVATE Threads::Threads)
