file(GLOB game_sources CONFIGURE_DEPENDS */*.cpp)
add_library(dicehall_games STATIC registry.cpp ${game_sources})
target_link_libraries(dicehall_games PUBLIC dicehall_protocol)
