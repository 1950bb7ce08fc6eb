# All that ThreadSanitizer's build needs is named here, since it builds nothing else.
journeyman_test(threads
    SOURCES threads_test.cpp
    LIBRARIES host_experiment
    DEPENDS anneal_plugin memetic_plugin apprentice_plugin cnh_plugin decompose_plugin moead_plugin pls_plugin
            cvrp_plugin mocvrp_plugin motsp_plugin tsp_plugin vrptw_plugin)
