# Writes every file under ROOT into the C++ source OUTPUT, as it is and compressed. The version and
# the hashes depend only on the files, so nodes that were built apart agree on them.
file(GLOB_RECURSE names RELATIVE ${ROOT} ${ROOT}/*)
set(scratch ${CMAKE_CURRENT_BINARY_DIR}/scratch)
file(MAKE_DIRECTORY ${scratch})

function(short_hash result text)
  string(SHA256 hash "${text}")
  string(SUBSTRING ${hash} 0 16 hash)
  set(${result} ${hash} PARENT_SCOPE)
endfunction()

function(literal result hex)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  set(${result} "\"${escaped}\"sv" PARENT_SCOPE)
endfunction()

function(gzip result path)
  file(ARCHIVE_CREATE OUTPUT ${scratch}/packed PATHS ${path}
       FORMAT raw COMPRESSION GZip COMPRESSION_LEVEL 9)
  # The four bytes between these are the time of day.
  file(READ ${scratch}/packed start LIMIT 4 HEX)
  file(READ ${scratch}/packed rest OFFSET 8 HEX)
  set(${result} ${start}00000000${rest} PARENT_SCOPE)
endfunction()

set(listing "")
foreach(name ${names})
  file(SHA256 ${ROOT}/${name} hash)
  string(APPEND listing "${hash} ${name}\n")
endforeach()
short_hash(version "${listing}")
set(folder page-${version})

# The page names every bundle, so that they are fetched at once and not import by import. The games'
# views come last, since the first screen can do without them.
file(GLOB shared RELATIVE ${ROOT} ${ROOT}/js/shared-*.js)
file(GLOB views RELATIVE ${ROOT} ${ROOT}/js/games/*/view.js)
set(preloads "")
foreach(name ${shared} ${views})
  string(APPEND preloads "  <link rel=\"modulepreload\" href=\"${name}\">\n  ")
endforeach()

file(READ ${ROOT}/index.html page)
string(REPLACE "</head>" "${preloads}</head>" page "${page}")
string(REGEX REPLACE " (href|src)=\"(css/|js/|favicon)" " \\1=\"${folder}/\\2" page "${page}")
file(WRITE ${scratch}/index.html "${page}")

set(entries "")
foreach(name ${names})
  set(path ${ROOT}/${name})
  if(name STREQUAL "index.html")
    set(path ${scratch}/index.html)
  endif()
  file(READ ${path} plain HEX)
  short_hash(hash "${plain}")
  gzip(packed ${path})
  literal(plain "${plain}")
  literal(packed ${packed})
  string(APPEND entries "      {\"/${name}\", \"${hash}\", ${plain}, ${packed}},\n")
endforeach()
file(REMOVE_RECURSE ${scratch})

file(WRITE ${OUTPUT} "#include \"server/web/web_files.hpp\"

std::string_view dicehall::versioned_folder() {
  return \"/${folder}\";
}

std::span<const dicehall::WebFile> dicehall::embedded_files() {
  using namespace std::string_view_literals;
  static constexpr WebFile files[] = {
${entries}  };
  return files;
}
")
