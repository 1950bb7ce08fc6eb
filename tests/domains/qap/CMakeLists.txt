journeyman_test(qap
    SOURCES files_test.cpp heuristics_test.cpp
    LIBRARIES qap_parts)
