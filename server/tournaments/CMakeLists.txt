add_library(dicehall_tournaments STATIC
  bracket.cpp matching.cpp pairing.cpp report.cpp standings.cpp terms.cpp tournament.cpp
  tournament_log.cpp)
target_link_libraries(dicehall_tournaments PUBLIC dicehall_activity)
