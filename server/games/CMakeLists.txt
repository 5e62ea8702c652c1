file(GLOB game_sources CONFIGURE_DEPENDS */*.cpp)
add_library(dicehall_games STATIC registry.cpp ${game_sources})
target_link_libraries(dicehall_games PUBLIC dicehall_proofs)
if(DICEHALL_SANITIZE)
  # Unoptimised and instrumented, the solver takes tens of seconds for a board.
  target_compile_options(dicehall_games PRIVATE -O2)
endif()

add_subdirectory(slop)
