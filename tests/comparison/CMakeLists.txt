journeyman_test(comparison
    SOURCES command_test.cpp comparison_test.cpp fronts_test.cpp store.cpp
    LIBRARIES host_analysis
    DEPENDS journeyman ovrp_plugin simple_plugin)
