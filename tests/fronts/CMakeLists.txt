journeyman_test(fronts
    SOURCES commands_test.cpp fronts_test.cpp
    LIBRARIES host_analysis
    DEPENDS journeyman adaphh_plugin cvrp_plugin decompose_plugin mocvrp_plugin moead_plugin
        mogls_plugin motsp_plugin nsga2_plugin nsga3_plugin pls_plugin simple_plugin)
