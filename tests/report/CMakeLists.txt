journeyman_test(report
    SOURCES browser.cpp browser_test.cpp contents_test.cpp models_test.cpp pages_test.cpp study.cpp
    LIBRARIES host_store
    DEPENDS journeyman adaphh_plugin anneal_plugin memetic_plugin cvrp_plugin mocvrp_plugin motsp_plugin
        nsga2_plugin ovrp_plugin pls_plugin simple_plugin vrptw_plugin)
foreach(script probe.js report_probe.js)
    configure_file(${script} ${PROJECT_BINARY_DIR}/tests/${script} COPYONLY)
endforeach()
