set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

include_directories(${PROJECT_SOURCE_DIR})
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                    -Wno-missing-field-initializers -Wno-overlength-strings)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC 12 reports the first two falsely inside std::string and std::optional once they are
  # inlined, and the third for coroutines in a unity build.
  add_compile_options(-Wno-restrict -Wno-maybe-uninitialized -Wno-subobject-linkage)
  # GCC 13 and later take a reference into a shared JSON document for one into a temporary.
  if(CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
    add_compile_options(-Wno-dangling-reference)
  endif()
  # Asio uses fences, which ThreadSanitizer cannot see. That can add a report, but hides none.
  add_compile_options(-Wno-tsan)
endif()

if(DICEHALL_SANITIZE)
  add_compile_options(-fsanitize=${DICEHALL_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${DICEHALL_SANITIZE})
endif()

# The presets compile each target as one unit, which reads the heavy headers and makes each template
# once.
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

# For code that no action waits for. -O2 takes up to half as long again to compile. With
# -O0, the linker could give the hall this code's slow copy of a template that both use.
function(optimise_lightly)
  foreach(target ${ARGN})
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
  endforeach()
endfunction()

# Gives a target the function `dicehall::Embedded NAME()`, with the files' paths from FOLDER.
function(embed_files target name folder)
  foreach(file ${ARGN})
    cmake_path(ABSOLUTE_PATH file BASE_DIRECTORY ${folder})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    file(READ ${file} text)
    cmake_path(RELATIVE_PATH file BASE_DIRECTORY ${folder})
    string(APPEND entries "{\"${file}\", R\"file(${text})file\"},\n")
  endforeach()
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${name}/embedded_files.cpp)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT "#include \"common/containers/embedded.hpp\"
namespace dicehall { Embedded @name@() { return {@entries@}; } }\n")
  target_sources(${target} PRIVATE ${source})
  set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
