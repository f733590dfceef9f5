# The library itself is instrumented through CMAKE_CXX_FLAGS, as the script `run` beside this file sets them.
add_custom_target(fuzz_programs)
foreach(name json obj queries small)
  add_executable(fuzz_${name} ${name}_fuzzer.cpp)
  target_link_libraries(fuzz_${name} PRIVATE plumb_internals)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzz_programs fuzz_${name})
endforeach()
