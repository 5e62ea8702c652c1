# A folder with a game.json is a game. Nothing lists the games, or their files.
file(GLOB descriptions CONFIGURE_DEPENDS */game.json)
set(events_file ${PROJECT_SOURCE_DIR}/protocol/table_events.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${descriptions} ${events_file})
file(READ ${events_file} table_events)
foreach(file ${descriptions})
  file(READ ${file} text)
  cmake_path(RELATIVE_PATH file)
  string(APPEND description_files "{\"${file}\", R\"json(${text})json\"},\n")
endforeach()
configure_file(description_files.cpp.in description_files.cpp @ONLY)

# The client links this, which holds no rules.
add_library(dicehall_catalog STATIC built_in_catalog.cpp ${CMAKE_CURRENT_BINARY_DIR}/description_files.cpp)
set_target_properties(dicehall_catalog PROPERTIES UNITY_BUILD OFF)
target_link_libraries(dicehall_catalog PUBLIC dicehall_protocol)

# Games register themselves, and a linker would drop from an archive what nothing names.
file(GLOB game_sources CONFIGURE_DEPENDS */*.cpp */strategies/*.cpp */statistics/*.cpp)
add_library(dicehall_rules OBJECT game.cpp registry.cpp statistics.cpp ${game_sources})
target_link_libraries(dicehall_rules PUBLIC dicehall_catalog dicehall_proofs)
if(DICEHALL_SANITIZE)
  # Unoptimised and instrumented, the solver takes tens of seconds for a board.
  target_compile_options(dicehall_rules PRIVATE -O2)
endif()
add_library(dicehall_games INTERFACE)
target_link_libraries(dicehall_games INTERFACE dicehall_rules $<TARGET_OBJECTS:dicehall_rules>)
