add_library(dicehall_logins STATIC login.cpp)
target_link_libraries(dicehall_logins PUBLIC dicehall_protocol PkgConfig::libjwt)
optimise_lightly(dicehall_logins)
