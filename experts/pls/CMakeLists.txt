journeyman_plugin(pls
    SOURCES operators.cpp front.cpp pareto_local_search.cpp pls.cpp rota.cpp weighted_sum_phase.cpp perturbation_phase.cpp
    LIBRARIES evolution)
