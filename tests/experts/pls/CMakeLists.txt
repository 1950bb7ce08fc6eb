journeyman_test(pls
    SOURCES pls_test.cpp
    LIBRARIES host_search
    DEPENDS pls_plugin anneal_plugin memetic_plugin motsp_plugin mocvrp_plugin tsp_plugin)
