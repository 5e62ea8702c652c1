# Writes every file under ROOT into the C++ source OUTPUT.
file(GLOB_RECURSE names RELATIVE ${ROOT} ${ROOT}/*)
set(entries "")
foreach(name ${names})
  file(READ ${ROOT}/${name} hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND entries "      {\"/${name}\", \"${escaped}\"sv},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"server/web/web_files.hpp\"

std::span<const dicehall::WebFile> dicehall::embedded_files() {
  using namespace std::string_view_literals;
  static constexpr WebFile files[] = {
${entries}  };
  return files;
}
")
