journeyman_test(adaphh
    SOURCES acceptance_test.cpp heuristic_set_test.cpp parameter_adaptation_test.cpp relay_test.cpp
            restarts_test.cpp adaptive_search_test.cpp
    LIBRARIES adaphh_parts scripted_search)
