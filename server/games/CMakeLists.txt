# A folder with a game.json is a game. Nothing lists the games, or their files.
file(GLOB descriptions CONFIGURE_DEPENDS */game.json)

# The client links this, which holds no rules.
add_library(dicehall_catalog STATIC built_in_catalog.cpp)
embed_files(dicehall_catalog description_files ${PROJECT_SOURCE_DIR} ${descriptions} protocol/table_events.json)
target_link_libraries(dicehall_catalog PUBLIC dicehall_protocol)

# Games register themselves, and a linker would drop from an archive what nothing names.
file(GLOB game_sources CONFIGURE_DEPENDS */*.cpp */strategies/*.cpp */statistics/*.cpp)
add_library(dicehall_rules OBJECT dice.cpp game.cpp guarded_game.cpp registry.cpp statistics.cpp ${game_sources})
target_link_libraries(dicehall_rules PUBLIC dicehall_catalog dicehall_proofs)
if(DICEHALL_SANITIZE)
  # Unoptimised and instrumented, the solver takes tens of seconds for a board.
  target_compile_options(dicehall_rules PRIVATE -O2)
endif()
add_library(dicehall_games INTERFACE)
target_link_libraries(dicehall_games INTERFACE dicehall_rules $<TARGET_OBJECTS:dicehall_rules>)
