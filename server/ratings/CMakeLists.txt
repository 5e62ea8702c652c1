add_library(dicehall_ratings STATIC glicko.cpp)
target_link_libraries(dicehall_ratings PRIVATE Boost::headers)
