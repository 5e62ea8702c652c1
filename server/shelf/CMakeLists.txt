file(GLOB scripts CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/games/*.lua)
add_library(dicehall_shelf STATIC shelf.cpp)
embed_files(dicehall_shelf built_in_scripts ${PROJECT_SOURCE_DIR}/games ${scripts})
target_link_libraries(dicehall_shelf PUBLIC dicehall_lua)

# The hall does not link this, which reads files.
add_library(dicehall_game_folder STATIC game_folder.cpp)
target_link_libraries(dicehall_game_folder PUBLIC dicehall_files dicehall_shelf Threads::Threads)
optimise_lightly(dicehall_shelf dicehall_game_folder)
