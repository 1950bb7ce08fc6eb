journeyman_library(tour
    SOURCES search/chains.cpp search/construction.cpp search/differences.cpp
            search/edge_assembly.cpp search/edge_pool.cpp
            search/exchange.cpp search/explorer.cpp search/guide.cpp search/heuristics.cpp
            search/links.cpp search/mutations.cpp search/potentials.cpp search/problem.cpp
            search/reinsertion.cpp
            search/repertoire.cpp search/ring.cpp search/tour.cpp
            classic/circuit.cpp classic/classic.cpp classic/descent.cpp
            classic/insertion.cpp classic/mutations.cpp classic/vicinity.cpp
            files/generators.cpp files/layers.cpp files/point_table.cpp files/tour_files.cpp
            domain.cpp
    LIBRARIES formats geometry layouts fmt::fmt)
target_link_libraries(tour PRIVATE nlohmann_json::nlohmann_json)
journeyman_plugin(tsp SOURCES plugins/tsp.cpp LIBRARIES tour)
journeyman_plugin(motsp SOURCES plugins/motsp.cpp LIBRARIES tour)
