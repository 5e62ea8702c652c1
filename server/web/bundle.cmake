# Copies the page from SOURCE to ROOT, where main.js, the games' views, dicehall.js and page.css
# become bundles. The other modules stay as they are, for the views of scripts to import.
file(REMOVE_RECURSE ${ROOT})
file(COPY ${SOURCE}/ DESTINATION ${ROOT} PATTERN "*.css" EXCLUDE PATTERN types.js EXCLUDE)

file(GLOB views RELATIVE ${SOURCE} ${SOURCE}/js/games/*/view.js)
file(GLOB styles ${SOURCE}/js/games/*/view.css)
list(PREPEND styles ${SOURCE}/css/page.css)
list(TRANSFORM styles REPLACE ".+" "@import \"\\0\"")
file(WRITE ${ROOT}/css/page.css "${styles};")

set(bundle ${ESBUILD} --bundle --minify --charset=utf8 --log-level=warning)
execute_process(
  COMMAND ${bundle} js/main.js ${views} --format=esm --splitting --chunk-names=js/shared-[hash]
          --alias:qrcode-generator=${QRCODE_JS} --outbase=. --outdir=${ROOT}
  WORKING_DIRECTORY ${SOURCE} COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${bundle} js/dicehall.js --format=esm --outfile=${ROOT}/js/dicehall.js
                WORKING_DIRECTORY ${SOURCE} COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${bundle} css/page.css --outfile=css/page.css --allow-overwrite
                WORKING_DIRECTORY ${ROOT} COMMAND_ERROR_IS_FATAL ANY)
