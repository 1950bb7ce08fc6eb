journeyman_plugin(pls
    SOURCES front.cpp operators.cpp pareto_local_search.cpp perturbation_phase.cpp pls.cpp
        weighted_sum_phase.cpp
    LIBRARIES evolution strategy)
