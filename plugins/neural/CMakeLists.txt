journeyman_library(perceptron SOURCES classification.cpp perceptron.cpp)
target_link_libraries(perceptron PRIVATE hwy::hwy)

journeyman_library(neural
    SOURCES model_file.cpp safetensors.cpp teachers.cpp trainer_library.cpp
    LIBRARIES perceptron)
journeyman_optimise_less(neural)
target_link_libraries(neural PRIVATE
    Boost::headers fmt::fmt hwy::hwy nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})
target_compile_definitions(neural PRIVATE BOOST_DLL_USE_STD_FS)

# journeyman_trainer(LEARNER SOURCES ... [LIBRARIES ...]): the library that trainer_library.hpp
# opens, as target LEARNER_trainer.
function(journeyman_trainer learner)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
    add_library(${learner}_trainer MODULE ${arg_SOURCES})
    target_link_libraries(${learner}_trainer PRIVATE neural ${arg_LIBRARIES})
    target_link_options(${learner}_trainer PRIVATE LINKER:--no-undefined)
    set_target_properties(${learner}_trainer PROPERTIES
        PREFIX ""
        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${JOURNEYMAN_LIBRARY_DIR})
    journeyman_install(${learner}_trainer ${JOURNEYMAN_LIBRARY_DIR})
    add_dependencies(plugins ${learner}_trainer)
endfunction()
