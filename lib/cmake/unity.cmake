# With CMAKE_UNITY_BUILD on, compiles each folder of the target's sources as one unit;
# with PLUMB_ONE_UNIT too, the whole target, or each half of the library and of its tests, so that two cores are kept busy.
function(plumb_group_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    # Highway compiles a file once for each instruction set by including it again, and tinygltf's body must be
    # asked for before its header is first included. Such files stay alone.
    file(STRINGS ${source} stays_alone REGEX "hwy/foreach_target.h|TINYGLTF_IMPLEMENTATION")
    if(NOT stays_alone)
      cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE relative)
      cmake_path(GET relative PARENT_PATH folder)
      string(MAKE_C_IDENTIFIER ${folder} group)
      if(PLUMB_ONE_UNIT AND folder MATCHES "^lib/src/(formats|commands)|^tests/(formats|commands|rules)")
        set(group second_half)
      elseif(PLUMB_ONE_UNIT)
        set(group ${target})
      endif()
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
endfunction()
