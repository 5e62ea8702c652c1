# The rules are part of dicehall_games. The client links the property files, which hold none.
add_library(dicehall_slop_properties STATIC
  properties/game_file.cpp properties/properties.cpp properties/warnings.cpp)
target_link_libraries(dicehall_slop_properties PUBLIC dicehall_files dicehall_proofs)

add_library(dicehall_slop_transcript STATIC
  transcript/auto_players.cpp transcript/file_options.cpp transcript/transcript.cpp)
target_link_libraries(dicehall_slop_transcript
  PUBLIC dicehall_programs dicehall_slop_properties
  PRIVATE dicehall_dice dicehall_games dicehall_reports)
