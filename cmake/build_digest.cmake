# Writes OUTPUT: a function that returns a hash of the files in the list INPUTS and of TOOLCHAIN. Saved cells go by it.
file(STRINGS ${INPUTS} files)
set(hashes "${TOOLCHAIN}")
foreach(file IN LISTS files)
  file(SHA256 ${file} hash)
  string(APPEND hashes ${hash})
endforeach()
string(SHA256 digest "${hashes}")
file(WRITE ${OUTPUT} "#include <string_view>\nnamespace glint {\nstd::string_view build_digest() { return \"${digest}\"; }\n}\n")
