include(portable.cmake)

journeyman_library(cnh
    SOURCES
        ${cnh_core_sources}
        cpu/backend.cpp
        cpu/bfloat.cpp
        cpu/encoder.cpp
        cpu/look_ahead.cpp
        cpu/kernels.cpp
        cpu/layers.cpp
        cpu/distance_bias.cpp
        cpu/network.cpp
        cpu/sparse.cpp
        cpu/tiles.cpp
        cpu/partial_solution.cpp
        evaluator.cpp
        learner.cpp
        sweep.cpp
    LIBRARIES evolution neural fmt::fmt hwy::hwy hwy::hwy_contrib)
target_link_libraries(cnh PRIVATE nlohmann_json::nlohmann_json)
# Highway has each of these include itself.
set_source_files_properties(cpu/bfloat.cpp cpu/kernels.cpp cpu/sparse.cpp
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
journeyman_plugin(cnh SOURCES plugin.cpp LIBRARIES cnh)
journeyman_plugin(pmoco SOURCES baselines/pmoco.cpp LIBRARIES cnh)
journeyman_plugin(drl-moa SOURCES baselines/drl_moa.cpp LIBRARIES cnh)
journeyman_plugin(ml-dam SOURCES baselines/ml_dam.cpp LIBRARIES cnh)
target_compile_definitions(cnh PRIVATE
    CNH_CUDA_BUILD=$<AND:$<BOOL:${cnh_has_kernel}>,$<BOOL:${TORCH_CUDA_LIBRARY}>>)
if(cnh_has_kernel AND TORCH_CUDA_LIBRARY)
    set_property(TARGET plugins APPEND PROPERTY BACK_ENDS cuda)
endif()

if(JOURNEYMAN_TORCH)
    journeyman_library(cnh_training
        SOURCES ${cnh_torch_sources} training/domain_source.cpp
        LIBRARIES cnh libtorch Boost::headers nlohmann_json::nlohmann_json Threads::Threads)
    cnh_add_kernel(cnh_training)
    journeyman_trainer(cnh SOURCES library.cpp LIBRARIES cnh_training)

    add_library(cnh_driving STATIC EXCLUDE_FROM_ALL ${cnh_driver_sources})
    target_link_libraries(cnh_driving PUBLIC cnh_training)
    add_executable(cnh-driver EXCLUDE_FROM_ALL driver/main.cpp)
    target_link_libraries(cnh-driver PRIVATE cnh_driving)
    set_target_properties(cnh-driver PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()

set(header_folders Boost::headers fmt::fmt hwy::hwy nlohmann_json::nlohmann_json)
list(TRANSFORM header_folders REPLACE ".+" "$<TARGET_PROPERTY:\\0,INTERFACE_INCLUDE_DIRECTORIES>")
add_custom_target(cnh_kit
    COMMAND ${CMAKE_COMMAND} -DKIT=${PROJECT_BINARY_DIR}/cnh-kit "-DHEADERS=${header_folders}"
        -P ${CMAKE_CURRENT_SOURCE_DIR}/driver/kit.cmake
    VERBATIM)
