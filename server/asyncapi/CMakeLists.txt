file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/protocol/*.hpp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers} frame.json)
foreach(file ${headers})
  file(READ ${file} text)
  string(APPEND declarations "${text}")
endforeach()
file(READ frame.json frame)
configure_file(embedded_files.cpp.in embedded_files.cpp @ONLY)

add_library(dicehall_asyncapi STATIC
  comments.cpp document.cpp schemas.cpp ${CMAKE_CURRENT_BINARY_DIR}/embedded_files.cpp)
target_link_libraries(dicehall_asyncapi PRIVATE dicehall_catalog)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/embedded_files.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
optimise_lightly(dicehall_asyncapi)

# Prints the document, for what needs it without a server: the page's types.
add_executable(print-asyncapi EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(print-asyncapi PRIVATE dicehall_asyncapi)
