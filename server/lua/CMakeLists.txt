add_library(dicehall_lua STATIC move_list.cpp sandbox.cpp scripted_game.cpp scripted_type.cpp shape.cpp turn.cpp)
embed_files(dicehall_lua lua_files ${CMAKE_CURRENT_SOURCE_DIR} describe.lua kit.lua sandbox.lua survey.lua)
target_link_libraries(dicehall_lua PUBLIC dicehall_games PkgConfig::lua)
