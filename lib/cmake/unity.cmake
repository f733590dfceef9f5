# With CMAKE_UNITY_BUILD on, compiles the target's sources as a few large units, since most of the time of a small one
# goes on the templates that all of them use. In a release build, only the units that a large scene spends its time in are
# fully optimised, and a source goes by the first row that matches it.
# The JSON parser is apart, because g++ stops inlining its lexer in a large unit.
function(plumb_group_into_units target)
  set(units
      "checks -O3 ^lib/src/formats/godot/(scanner|text_file|value|document)[.]"
      "commands -O1 ^lib/src/(formats/(editors|units|swept_meshes|native/(allow|scene_editor))|rules/(table|fixes/(nodes|objects)))[.]"
      "commands -O1 ^lib/src/(base/atomic_file|commands/rays/ray_header|world/(assembly/invariants|queries/drawing))[.]"
      "levels -O1 ^lib/src/(formats/(godot|gltf|pascal)|rules/(game|play|routes)|geometry/csg)/"
      "shapes -O3 ^lib/src/(base|geometry|index|solids|scene|world|commands/rays)/"
      "json -O3 ^lib/src/formats/json/"
      "checks -O3 ^lib/src/(formats|rules)/"
      "commands -O1 ^lib/src/"
      "benchmarks -O3 ^tests/bench/"
      "rule_tests -O1 ^tests/(formats|commands|rules)/"
      "rest -O1 .")
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE relative)
    foreach(unit IN LISTS units)
      string(REGEX MATCH "^([^ ]+) ([^ ]+) (.+)" unit "${unit}")
      set(group ${CMAKE_MATCH_1})
      set(level ${CMAKE_MATCH_2})
      if(relative MATCHES "${CMAKE_MATCH_3}")
        break()
      endif()
    endforeach()
    # Highway compiles a file once for each instruction set by including it again, and tinygltf's body must be
    # asked for before its header is first included. Such files stay alone.
    file(STRINGS ${source} stays_alone REGEX "hwy/foreach_target.h|TINYGLTF_IMPLEMENTATION")
    if(CMAKE_UNITY_BUILD AND NOT stays_alone)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
      # CMake would take a source with options of its own out of its unit.
      set(source ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/Unity/unity_${group}_cxx.cxx)
    endif()
    if(level STREQUAL -O1 AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
      # These passes take a tenth of the time, and gain cold code nothing that shows.
      list(APPEND level -fno-tree-pta -fno-dse -fno-forward-propagate -fno-ipa-modref -fno-ivopts -fno-shrink-wrap)
    endif()
    set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS "$<$<CONFIG:Release>:${level}>")
  endforeach()
  # Nearly all that g++ allocates for a large unit stays in use, so it may as well collect its garbage late.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=1000000>)
endfunction()
