# Packs what the driver needs into KIT.tar.gz, by way of the folder KIT. HEADERS lists the folders
# that hold the header-only libraries.
cmake_path(SET root NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../../..)
file(REMOVE_RECURSE ${KIT})

foreach(part cmake/LibTorch.cmake docs/cnh-gpu.md learners/cnh plugins/evolution
        plugins/formats/json_depth.hpp plugins/neural sdk/include)
    cmake_path(GET part PARENT_PATH folder)
    file(COPY ${root}/${part} DESTINATION ${KIT}/${folder})
endforeach()
file(GLOB models ${root}/share/models/cnh-*)
file(COPY ${models} DESTINATION ${KIT}/share/models)

foreach(part boost/crc.hpp fmt hwy/base.h hwy/detect_compiler_arch.h hwy/highway_export.h nlohmann)
    find_path(place ${part} PATHS ${HEADERS} NO_DEFAULT_PATH NO_CACHE REQUIRED)
    cmake_path(GET part PARENT_PATH folder)
    file(COPY ${place}/${part} DESTINATION ${KIT}/third_party/${folder})
    unset(place)
endforeach()

cmake_path(GET KIT PARENT_PATH parent)
cmake_path(GET KIT FILENAME name)
execute_process(COMMAND ${CMAKE_COMMAND} -E tar czf ${name}.tar.gz ${name}
    WORKING_DIRECTORY ${parent} COMMAND_ERROR_IS_FATAL ANY)
