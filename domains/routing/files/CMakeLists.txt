find_package(nlohmann_json CONFIG REQUIRED)

journeyman_library(routing_files
    SOURCES audit.cpp cost_domain.cpp display.cpp domain.cpp generator.cpp impossibility.cpp
        loaded_instance.cpp json_files.cpp metadata.cpp listing.cpp loads.cpp plain_files.cpp sheet.cpp
        fastmap.cpp solomon.cpp raw_instance.cpp stop_table.cpp timed_generator.cpp trip.cpp vrplib.cpp
        depot_row.cpp route_numbers.cpp time_units.cpp window_columns.cpp amounts.cpp eligibility.cpp
        fleet.cpp fleet_table.cpp instance_files.cpp load_columns.cpp obstacles.cpp road_matrices.cpp
        unserved.cpp unsupported_rules.cpp vrplib_fleet.cpp
    LIBRARIES formats roads layouts routing_classic routing_search)
target_link_libraries(routing_files PRIVATE nlohmann_json::nlohmann_json)
journeyman_optimise_size(routing_files)
