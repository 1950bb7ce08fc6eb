journeyman_library(tour
    SOURCES search/lin_kernighan.cpp search/construction.cpp search/ab_cycles.cpp search/assignment.cpp
            search/edge_assembly.cpp search/edge_frequencies.cpp search/edge_pool.cpp search/offspring.cpp
            search/k_opt_move.cpp search/pareto_neighbourhoods.cpp search/candidate_graph.cpp search/heuristics.cpp
            search/links.cpp search/mutations.cpp search/potentials.cpp search/problem.cpp
            search/reinsertion.cpp
            search/move_memory.cpp search/array_tour.cpp search/tour.cpp
            classic/classic_tour.cpp classic/classic.cpp classic/descent.cpp
            classic/insertion.cpp classic/mutations.cpp classic/neighbour_lists.cpp
            files/generators.cpp files/layers.cpp files/point_table.cpp files/tour_files.cpp
            domain.cpp
    LIBRARIES formats roads geometry layouts fmt::fmt)
target_link_libraries(tour PUBLIC Boost::headers PRIVATE nlohmann_json::nlohmann_json)
target_compile_definitions(tour PRIVATE ${check_moves})
journeyman_plugin(tsp SOURCES plugins/tsp.cpp LIBRARIES tour)
journeyman_plugin(motsp SOURCES plugins/motsp.cpp LIBRARIES tour)
