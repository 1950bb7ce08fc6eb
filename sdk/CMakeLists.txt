add_library(journeyman_sdk INTERFACE)
add_library(Journeyman::sdk ALIAS journeyman_sdk)
target_include_directories(journeyman_sdk INTERFACE include)

include(cmake/JourneymanPlugin.cmake)

# Plugins are built against the build folder as against an installation.
set(package ${PROJECT_BINARY_DIR}/lib/cmake/Journeyman)
include(CMakePackageConfigHelpers)
write_basic_package_version_file(${package}/JourneymanConfigVersion.cmake
    COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
foreach(file JourneymanConfig.cmake JourneymanPlugin.cmake plugin.map)
    configure_file(cmake/${file} ${package} COPYONLY)
endforeach()
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/include ${PROJECT_BINARY_DIR}/include SYMBOLIC)

install(DIRECTORY include/ DESTINATION include)
install(DIRECTORY ${package} DESTINATION lib/cmake)
