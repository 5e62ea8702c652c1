add_library(dicehall_offline STATIC
  arena/arena.cpp
  arena/results.cpp
  arena/sample.cpp
  arena/saved_games.cpp
  arena/scores.cpp
  arena/umpire.cpp
  cells.cpp
  decision_costs.cpp
  face_tally.cpp
  recorded_rolls.cpp
  replay.cpp
  roll_layout.cpp
  soundness.cpp)
target_link_libraries(dicehall_offline
  PUBLIC dicehall_files dicehall_programs dicehall_reports dicehall_table
  PRIVATE Threads::Threads)
