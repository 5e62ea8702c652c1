add_library(dicehall_dice STATIC fair_dice.cpp practice_dice.cpp table_dice.cpp)
target_link_libraries(dicehall_dice PUBLIC dicehall_games)
