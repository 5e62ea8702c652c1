# What runs beside the server. The hall links none of it, and so cannot start a program.

add_library(dicehall_replay STATIC replay/decision_costs.cpp replay/replay.cpp replay/soundness.cpp)
target_link_libraries(dicehall_replay PUBLIC dicehall_files dicehall_reports dicehall_table)

add_library(dicehall_arena STATIC
  arena/arena.cpp arena/results.cpp arena/sample.cpp arena/saved_games.cpp arena/scores.cpp
  arena/umpire.cpp)
target_link_libraries(dicehall_arena PUBLIC dicehall_programs dicehall_reports dicehall_table
                                     PRIVATE Threads::Threads)

add_library(dicehall_game_check STATIC game_check/game_check.cpp game_check/random_play.cpp)
embed_files(dicehall_game_check authors_files ${CMAKE_CURRENT_SOURCE_DIR}/game_check dicehall.d.lua new_game.lua)
target_link_libraries(dicehall_game_check PUBLIC dicehall_reports dicehall_table)

add_library(dicehall_dice_test STATIC
  dice_test/cells.cpp dice_test/dice_test.cpp dice_test/face_tally.cpp dice_test/recorded_rolls.cpp
  dice_test/roll_layout.cpp)
target_link_libraries(dicehall_dice_test PUBLIC dicehall_files dicehall_games)

# The client links the property files, which hold no rules.
add_library(dicehall_property_files STATIC
  property_files/game_file.cpp property_files/properties.cpp property_files/warnings.cpp)
target_link_libraries(dicehall_property_files PUBLIC dicehall_files dicehall_proofs)

add_library(dicehall_transcript STATIC
  transcript/auto_players.cpp transcript/file_options.cpp transcript/transcript.cpp)
target_link_libraries(dicehall_transcript PUBLIC dicehall_programs dicehall_property_files
                                          PRIVATE dicehall_dice dicehall_games dicehall_reports)

optimise_lightly(dicehall_replay dicehall_game_check dicehall_dice_test dicehall_property_files dicehall_transcript)
