# journeyman_add_plugin(TARGET SOURCE...): a library that exports the entry point and nothing else.
function(journeyman_add_plugin target)
    add_library(${target} MODULE ${ARGN})
    target_link_libraries(${target} PRIVATE Journeyman::sdk)
    if(CMAKE_CXX_COMPILER_LOADED)
        target_compile_features(${target} PRIVATE cxx_std_17)
    endif()
    # Fused multiply-adds would make a seed give other results on other processors.
    target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:C,CXX>:-ffp-contract=off>)
    target_link_options(${target} PRIVATE
        LINKER:--no-undefined
        LINKER:--version-script=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/plugin.map)
    set_target_properties(${target} PROPERTIES
        PREFIX ""
        C_VISIBILITY_PRESET hidden
        CXX_VISIBILITY_PRESET hidden)
endfunction()
