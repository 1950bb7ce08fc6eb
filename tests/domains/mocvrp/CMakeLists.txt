journeyman_test(mocvrp
    SOURCES mocvrp_test.cpp ../routing_search/cases.cpp ../routing_search/fleet_cases.cpp
    LIBRARIES routing_balance fmt::fmt
    DEPENDS journeyman anneal_plugin mocvrp_plugin pls_plugin)
