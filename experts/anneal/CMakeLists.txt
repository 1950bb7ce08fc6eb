journeyman_plugin(anneal SOURCES anneal.cpp annealer.cpp calibration.cpp metropolis.cpp
    LIBRARIES strategy)
target_include_directories(anneal_plugin PRIVATE ${PROJECT_SOURCE_DIR}/experts)
