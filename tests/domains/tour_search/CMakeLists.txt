journeyman_test(tour SOURCES k_opt_move_test.cpp candidate_graph_test.cpp heuristics_test.cpp LIBRARIES tour)
journeyman_test(tour_classic SOURCES classic_test.cpp LIBRARIES tour)
