journeyman_plugin(anneal SOURCES anneal.cpp annealer.cpp portfolio.cpp calibration.cpp metropolis.cpp)
target_include_directories(anneal_plugin PRIVATE ${PROJECT_SOURCE_DIR}/experts)
